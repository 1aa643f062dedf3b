r {
  .*,
  subject: {key: startNode(r).key, name: startNode(r).name},
  object: {key: endNode(r).key, name: endNode(r).name},
  toValue: endNode(r):Value,
  element: elementId(r),
  usage: head(COLLECT { MATCH (u:Usage {id: r.id}) RETURN properties(u) })
}
