CYPHER 25
CREATE VECTOR INDEX factline_episode_embedding IF NOT EXISTS FOR (e:Episode) ON e.embedding WITH [e.scope]
OPTIONS {indexConfig: {`vector.dimensions`: {{dimensions}}, `vector.similarity_function`: 'cosine'}}
