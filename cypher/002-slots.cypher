// Finds an entity by its name, whatever its key: the namesakes, and the fuller names that a short one may stand for.
CREATE INDEX factline_entity_name IF NOT EXISTS FOR (e:Entity) ON (e.scope, e.nameKey);
MATCH (s:Scope)
MATCH (n:Entity) WHERE n.scope = s.id AND n.key IS NOT NULL AND n.nameKey IS NULL
CALL (n) { SET n.nameKey = {{> name-key}} } IN TRANSACTIONS;

// Whether a topic is in use, and whether a caller or only a reader chose it.
CREATE INDEX factline_claim_topic IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.topic, c.method);
// The ties to relatives that a note gave no name.
CREATE INDEX factline_claim_unnamed IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.unnamedRelative);
