WITH $turn AS turn
{{> earlier-turns}}
RETURN e.text AS text, e.speaker AS speaker
