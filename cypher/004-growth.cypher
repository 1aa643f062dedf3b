// One scope's queue, whatever the others have waiting.
CREATE INDEX factline_episode_scope_queue IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.queuedAt);
CREATE INDEX factline_episode_scope_unembedded IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.awaitsEmbedding);

// Only an episode with text has the token, so a search passes over the typed claims.
CREATE INDEX factline_episode_with_text IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.scopeToken);
CREATE INDEX factline_episode_time IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.eventTime);
CREATE INDEX factline_episode_replacing IF NOT EXISTS FOR (e:Episode) ON (e.scope, e.replacesNotes);

// The claims of one slot, and among them the neighbours in time of a late one. src/timeline/branch.ts has the same rules.
CREATE INDEX factline_claim_branch IF NOT EXISTS
FOR (c:Claim) ON (c.scope, c.subjectKey, c.family, c.simpleRank, c.branch, c.beginsAt);
MATCH (s:Scope)
MATCH (c:Claim) WHERE c.scope = s.id AND c.noteId IS NOT NULL AND c.branch IS NULL
CALL (c) {
  WITH c, coalesce(c.validFrom, c.eventTime) AS beginsAt, c.family IN [
    'sibling_of', 'parent_of', 'friend_of', 'member_of', 'works_on', 'travels_to', 'likes', 'owns', 'uses', 'depends_on'
  ] AS isMany
  SET c.beginsAt = beginsAt,
    c.branch = CASE
      WHEN c.topic IS NOT NULL THEN '#' + c.topic
      WHEN c.objectKey IS NOT NULL AND (isMany OR c.stance <> 'holds') THEN '=' + c.objectKey
      ELSE ''
    END,
    c.simpleRank = CASE
      WHEN c.stance <> 'holds' OR c.alongside OR c.ongoing OR c.validTo IS NOT NULL OR c.precision IS NOT NULL
        OR beginsAt > c.eventTime THEN -1
      WHEN c.source = 'agent_inference' THEN 0
      WHEN c.source = 'system_of_record' THEN 2
      ELSE 1
    END
} IN TRANSACTIONS;
