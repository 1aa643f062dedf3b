// The turn before or after another is one seek, even where a whole conversation has one event time.
CREATE INDEX factline_episode_order IF NOT EXISTS
FOR (e:Episode) ON (e.scope, e.conversation, e.eventTime, e.recordedAt, e.part);
DROP INDEX factline_episode_turn IF EXISTS;

CREATE INDEX factline_episode_speaker IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.speaker);
CREATE INDEX factline_episode_bearing IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.hasBearings);
CREATE INDEX factline_claim_pinned IF NOT EXISTS FOR (c:Claim) ON (c.scope, c.pinned);

// Finds one slot of a subject that has thousands. Repeated for each belief type; only edges with a topic enter it.
CREATE INDEX factline_slot_{{type}} IF NOT EXISTS FOR ()-[r:{{type}}]-() ON (r.strand, r.topic, r.until);
