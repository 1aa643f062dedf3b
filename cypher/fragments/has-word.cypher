any(text IN texts WHERE any(word IN $words WHERE toLower(toUpper(normalize(text, NFKC))) CONTAINS word))
