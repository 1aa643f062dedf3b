// Without this constraint two first writers would each lock a Scope node of their own.
CREATE CONSTRAINT factline_scope IF NOT EXISTS FOR (s:Scope) REQUIRE s.id IS UNIQUE;
CREATE CONSTRAINT factline_database IF NOT EXISTS FOR (f:Factline) REQUIRE f.id IS UNIQUE;
CREATE CONSTRAINT factline_entity IF NOT EXISTS FOR (e:Entity) REQUIRE (e.scope, e.key) IS UNIQUE;
CREATE CONSTRAINT factline_value IF NOT EXISTS FOR (v:Value) REQUIRE v.id IS UNIQUE;
CREATE CONSTRAINT factline_episode IF NOT EXISTS FOR (e:Episode) REQUIRE e.id IS UNIQUE;

CREATE INDEX factline_value_key IF NOT EXISTS FOR (v:Value) ON (v.scope, v.key);
CREATE INDEX factline_alias_scope IF NOT EXISTS FOR (a:Alias) ON (a.scope);

CREATE INDEX factline_episode_note IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.noteId);
CREATE INDEX factline_episode_turn IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.conversation, e.eventTime);
CREATE INDEX factline_episode_queue IF NOT EXISTS FOR (e:Episode) ON (e.queuedAt);
CREATE INDEX factline_episode_unembedded IF NOT EXISTS FOR (e:Episode) ON (e.awaitsEmbedding);
CREATE FULLTEXT INDEX factline_episode_text IF NOT EXISTS FOR (e:Episode) ON EACH [e.text, e.scopeToken]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

CREATE INDEX factline_claim_subject IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.subjectKey, c.family, c.horizon);
CREATE INDEX factline_claim_object IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.objectKey, c.family);
CREATE INDEX factline_claim_note IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.noteId);

// Finds the periods that end after a given time without walking a slot's whole past. Repeated for each belief type.
CREATE INDEX factline_strand_{{type}} IF NOT EXISTS FOR ()-[r:{{type}}]-() ON (r.strand, r.until);

// Usage has the id of its fact or episode. It is a node of its own so that counting a use locks nothing that a read needs.
CREATE CONSTRAINT factline_usage IF NOT EXISTS FOR (u:Usage) REQUIRE u.id IS UNIQUE;
CREATE INDEX factline_usage_scope IF NOT EXISTS FOR (u:Usage) ON (u.scope);

CREATE INDEX factline_claim_id IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.id);
