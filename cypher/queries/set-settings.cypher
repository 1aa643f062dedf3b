MATCH (s:Scope {id: $scope})
SET s.about = $about, s.topics = $topics, s.slots = $slots
