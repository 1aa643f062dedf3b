r {.*, subject: startNode(r) {.key, .name}, object: endNode(r) {.key, .name}, toValue: endNode(r):Value, element: elementId(r)}
