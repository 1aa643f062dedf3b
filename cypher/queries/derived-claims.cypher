{{> part-claims}}
WITH c WHERE any(id IN c.follows WHERE id IN $ids)
RETURN properties(c) AS claim
