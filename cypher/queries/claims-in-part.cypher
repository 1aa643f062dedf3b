{{> part-claims}}
RETURN properties(c) AS claim
