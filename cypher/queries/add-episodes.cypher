UNWIND $episodes AS episode
CREATE (e:Episode)
SET e = episode, e.part = toInteger(episode.part), e.utcOffset = toInteger(episode.utcOffset)
