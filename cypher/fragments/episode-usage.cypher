head(COLLECT {
  MATCH (u:Usage {id: e.id})
  OPTIONAL MATCH (keeper:Episode {id: u.foldedInto}) WHERE keeper.retractedAt IS NULL AND keeper.text IS NOT NULL
  RETURN u {.*, foldedInto: keeper {.noteId, .recordedAt}}
})
