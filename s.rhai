fn on_start(game){ "é".sub_string(-9223372036854775807-1, 5); [1].extract(-9223372036854775807-1); (1..5).contains(2); "abc".crop(5..1); "abc"[1..0] }

