e.eventTime > fact.after AND e.eventTime <= fact.until AND {{> searchable}}
    AND (fact.name IS NULL OR toLower(e.text + ' ' + coalesce(e.speaker, '')) CONTAINS fact.name)
