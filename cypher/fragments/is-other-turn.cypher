e.noteId <> turn.noteId AND e.retractedAt IS NULL AND e.text IS NOT NULL
