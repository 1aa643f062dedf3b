($knownAt IS NULL OR r.recordedAt <= $knownAt AND (r.recordedUntil IS NULL OR r.recordedUntil > $knownAt))
