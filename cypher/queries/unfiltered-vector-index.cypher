SHOW VECTOR INDEXES YIELD name, properties
WHERE name = 'factline_episode_embedding' AND NOT 'scope' IN properties
RETURN name
