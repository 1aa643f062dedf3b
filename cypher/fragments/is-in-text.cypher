$given.text CONTAINS CASE WHEN other:Value THEN other.key ELSE toLower(other.name) END
