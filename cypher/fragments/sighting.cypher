{{> belief}} AS belief,
  CASE WHEN r.validFrom > $at THEN COLLECT { MATCH (e:Episode {id: r.episodeId}) RETURN e.eventTime }[0] END AS toldAt
