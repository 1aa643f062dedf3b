UNWIND $forms AS form
UNWIND {{> named-from}} AS n
RETURN n {.key, .name} AS entity
