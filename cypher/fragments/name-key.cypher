toLower(toUpper(replace(replace(normalize(n.name, NFKC), '’', "'"), '‘', "'")))
