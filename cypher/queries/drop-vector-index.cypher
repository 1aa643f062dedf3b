DROP INDEX factline_episode_embedding IF EXISTS
