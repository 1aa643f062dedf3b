e.id AS id, score, e.eventTime.epochMillis AS eventTime, e.conversation IS NOT NULL AS isTurn
