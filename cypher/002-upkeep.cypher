// Usage has the id of its fact or episode. It is a node of its own so that counting a use locks nothing that a read needs.
CREATE CONSTRAINT factline_usage IF NOT EXISTS FOR (u:Usage) REQUIRE u.id IS UNIQUE;
CREATE INDEX factline_usage_scope IF NOT EXISTS FOR (u:Usage) ON (u.scope);

CREATE INDEX factline_claim_id IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.id);
