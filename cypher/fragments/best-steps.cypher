WHERE r.until > $after AND r.kind = 'fact' AND {{> believed}}
  WITH r, toInteger(r.predicate IN $predicates) + toInteger(other.key IN $keys)
    + size([stem IN $stems WHERE other.key CONTAINS stem OR r.topic CONTAINS stem]) AS fit
  RETURN r ORDER BY fit DESC, r.validFrom < $to AND r.until > $from DESC, r.validFrom DESC
  LIMIT toInteger($limit)
