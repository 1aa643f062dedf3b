MATCH (s:Scope {id: $scope})
SET s.clock = $clock, s.about = $about, s.topics = $topics, s.slots = $slots
