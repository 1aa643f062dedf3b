CREATE VECTOR INDEX factline_episode_embedding IF NOT EXISTS FOR (e:Episode) ON e.embedding
OPTIONS {indexConfig: {`vector.dimensions`: {{dimensions}}, `vector.similarity_function`: 'cosine'}}
