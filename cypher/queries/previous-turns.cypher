WITH {conversation: $conversation, noteId: $noteId, eventTime: $eventTime, recordedAt: $recordedAt} AS turn
{{> earlier-turns}}
RETURN e.text AS text, e.speaker AS speaker
