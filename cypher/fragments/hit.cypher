e.id AS id, score, e.speaker AS speaker, e.eventTime.epochMillis AS eventTime, e.conversation IS NOT NULL AS isTurn
