//! JSON, CSV, XML, literals and gzip.

use std::io::Read;

use crate::awkward::{assert_refused, grid, sudoku};
use crate::files::separated;
use crate::notation::read;
use crate::support::{EASY, EASY_SOLVED, OTHER, gzip, run};

pub fn nested(board: &str, blank: &str) -> String {
    let rows = grid(board, |_, row| format!("[{}],", separated(row, blank, ", ")));
    format!("[{}]", rows.trim_end_matches([',', '\n']).replace('\n', " "))
}

/// Fills in `$P` and `$Q`, the puzzles, and `$S`, the first's solution. `$[P` is the same as a list of rows.
fn filled(text: &str) -> String {
    [("P", EASY), ("Q", OTHER), ("S", EASY_SOLVED)].iter().fold(text.to_owned(), |text, (name, board)| {
        text.replace(&format!("${name}"), board).replace(&format!("$[{name}"), &nested(board, "0"))
    })
}

#[track_caller]
fn assert_read(texts: &[&str], expected: &[&str]) {
    for text in texts {
        assert_eq!(read(&sudoku(), &filled(text)), expected, "{text}");
    }
}

#[test]
fn json_gives_every_puzzle_and_nothing_else() {
    assert_read(
        &[
            r#"["$P","$Q"]"#,
            "[$[P,$[Q]",
            r#"[["$P","$S"],["$Q","easy",3]]"#,
            r#"{"easy":["$P"],"hard":["$Q"]}"#,
            r#"{"1":"$P","2":"$Q"}"#,
            r#"{"$P":"$S","$Q":3.5}"#,
            r#"{"solution":{"0":"$S","1":"$S"},"puzzle":{"0":"$P","1":"$Q"}}"#,
            r#"{"count":2,"data":[{"a":"$S","b":"$P"},{"b":$[Q,"cages":[[1,2],[3,4]]}]}"#,
            r#"{"puzzle" : "$P", "note": "not \"puzzle\":\"$S\""}{"puzzle":"$Q"}"#,
            "{\"version\":1}\n{\"saved\":\"$Q\",\"givens\":\"$P\"}\n{\"board\":\"$[Q\"}\n",
            "{\n \"newboard\": {\"grids\": [\n  {\"solution\": $[S,\n   \"value\": $[P}]}\n}\n$Q",
            "[\n \"$P\", // easy\n \"$Q\",\n]",
        ],
        &[EASY, OTHER],
    );
    let rows = grid(EASY, |_, row| format!("{row}\\")).replace('\n', "n");
    assert_read(
        &[&format!("{{\"puzzle\":\"{rows}\"}}"), &nested(EASY, "\"\""), &nested(EASY, "null")],
        &[EASY],
    );
    assert_read(&[r#"{"solutions":["$S","$S"]}"#, r#"["$S","$S"]"#], &[EASY_SOLVED; 2]);
}

#[test]
fn a_faulty_record_keeps_its_place() {
    assert_read(
        &[
            "[\"$P\",\n\"oops\",\n\"$Q\"]",
            "[\"$P\",\nnull,\n\"$Q\"]",
            "[$[P,\n[[1,2,3,4,5,6,7,8,9],[0,0,0,0,0,0,0,0,0]],\n$[Q]",
            "{\"id\":1,\"p\":\"$P\"}\n{\"id\":2}\n{\"id\":3,\"p\":\"$Q\"}",
            "{\"p\":\"$P\",\"s\":\"$S\"}\n{\"s\":\"$S\"}\n{\"p\":\"$Q\"}",
            "{\"puzzle\":\"$P\"}\n{\"puzzle\":null,\"solution\":\"$S\"}\n{\"puzzle\":\"$Q\"}",
            "{\"puzzle\":\"$P\"}\n{\"solution\":\"$S\",\"puz\n{\"puzzle\":\"$Q\"}",
            "{\"p\":\"$P\"}\n{\"id\": 2, \"puz\n{\"p\":\"$Q\"}",
            &format!("Easy: $P\nHard: {}\nEvil: $Q", &EASY[..30]),
            "<all><game id='1' data='$P'/>\n<game id='2' data=''/>\n<game id='3' data='$Q'/></all>",
            "<all><puzzle>$P</puzzle>\n<puzzle>$P1</puzzle>\n<puzzle>$Q</puzzle></all>",
        ],
        &[EASY, "line 2", OTHER],
    );
    assert_read(
        &[
            "id,puzzle\n1,$P\n2,\n3,$Q",
            "a,b\n$S,$P\n$S,\n$S,$Q",
            "a,b\n$S,$P\n$S,$P1\n$S,$Q",
            &format!("id,puzzle,solution\n1,$P,$S\nBob Smith,{}\n3,$Q,", &EASY[..20]),
        ],
        &[EASY, "line 3", OTHER],
    );
    assert_read(
        &["[\"$P\",\n\"$Q\",", "<all><game data='$P'/>\n<game data='$Q'/><game da"],
        &[EASY, OTHER, "line 2"],
    );
}

#[test]
fn a_faulty_first_record_keeps_its_place() {
    assert_read(
        &[
            "\n{\"id\":1,\"p\":null}\n{\"id\":2,\"p\":\"$P\"}",
            "[\n{\"id\":1,\"p\":\"oops\"},\n{\"id\":2,\"p\":\"$P\"}]",
            "<all>\n<game id='1' data=''/>\n<game id='2' data='$P'/></all>",
            "\n{\"id\":1,\"error\":\"timeout\"}\n{\"id\":2,\"p\":\"$P\"}",
            "[\n{\"p\":null,\"id\":1},\n{\"id\":2,\"p\":\"$P\"}]",
            "[\n{\"p\":null,\"meta\":{\"a\":1}},\n{\"p\":\"$P\",\"meta\":{\"a\":1}}]",
            "{\"easy\":[\n{\"id\":1,\"p\":null}],\n\"hard\":[{\"id\":2,\"p\":\"$P\"}]}",
            "<all>\n<game id='1'/>\n<game id='2' data='$P'/></all>",
            "id,start,level\n1,TBD,easy\n2,$P,hard",
            "id,start\n1,\n2,$P",
            "id,start\n1,N/A\n2,$P",
            "puzzle,level\n#N/A,2\n$P,3",
            "puzzle,level\noops,2\n$P,3",
            "name,puzzle,level\nBob Smith,,easy\nAl,$P,hard",
        ],
        &["line 2", EASY],
    );
}

#[test]
fn what_is_no_record_is_skipped() {
    assert_read(
        &[
            r#"{"authors":[{"id":1}],"games":[{"id":1,"p":"$P"}]}"#,
            "puzzle,rating\n$P,1.2\nAverage,1.2",
            "name,puzzle,rating\na,$P,1.2\nMean:,,1.2",
            "symbols: 1-9\nrules: standard sudoku\n$P",
        ],
        &[EASY],
    );
}

#[test]
fn a_missing_value_among_puzzle_lines_keeps_its_place() {
    for void in ["\"\"", "NaN", "N/A", "null", "#N/A", "None", "\"NA\"", "NaN,NaN", "4,NaN", "4,NA,easy"] {
        assert_read(&[&format!("$P\n{void}\n$Q")], &[EASY, "line 2", OTHER]);
        assert_read(&[&format!("{void}\n$P")], &["line 1", EASY]);
        assert_read(&[&format!("$P\n{void}")], &[EASY, "line 2"]);
    }
    assert_read(&["$P\nnone\n$Q"], &[EASY, OTHER]);
}

#[test]
fn a_name_may_start_with_a_hash() {
    assert_read(
        &["name,puzzle\n#hard,$P\n# old,$S\n#2 Tuesday,$Q", "puzzle,name\n$P,a\n#$S,b\n$Q,c"],
        &[EASY, OTHER],
    );
    assert_eq!(run("count --column 2", &filled("#hard,$P\n# old,$P\n#easy,$Q")).out, "1\n1\n");
}

#[test]
fn numbered_names_say_where_each_cell_belongs() {
    let numbered = |at: usize| format!("c{at}");
    let placed = |at: usize| format!("r{}c{}", at / 9 + 1, at % 9 + 1);
    let mut as_text: Vec<usize> = (0..81).collect();
    as_text.sort_by_key(|&at| numbered(at));
    let by_column: Vec<usize> = (0..81).map(|at| at % 9 * 9 + at / 9).collect();
    let cell = |at: usize| EASY[at..=at].replace('.', "0");
    for (order, name) in [(as_text, &numbered as &dyn Fn(usize) -> String), (by_column, &placed)] {
        let listed =
            |each: &dyn Fn(usize) -> String| Vec::from_iter(order.iter().map(|&at| each(at))).join(",");
        let csv = format!("{}\n{}", listed(name), listed(&cell));
        let json = format!("[{{{}}}]", listed(&|at| format!("\"{}\":{}", name(at), cell(at))));
        assert_read(&[&csv, &json], &[EASY]);
    }

    let listed = |each: &dyn Fn(usize) -> String| Vec::from_iter((0..81).map(each)).join(",");
    let column_first = format!("{}\n{}", listed(&|at| format!("x{}{}", at % 9, at / 9)), listed(&cell));
    let labelled = format!("[{{\"id\":7,{}}}]", listed(&|at| format!("\"c{at}\":{}", cell(at))));
    assert_read(&[&column_first, &labelled], &[EASY]);

    let too_few = Vec::from_iter((1..=80).map(numbered)).join(",");
    assert_refused(&format!("id,{too_few}\n7,{}", separated(&EASY[1..], "0", ",")), &["80"]);
}

#[test]
fn a_board_within_quotes_is_part_of_its_field() {
    assert_read(&["puzzle,note\n$P,\"like\n$Q\nbut easier\"\n$P,"], &[EASY, EASY]);
    assert_read(&["puzzle,note\n$P,\"like\n$Q\n$P"], &[EASY, OTHER, EASY]);
}

#[test]
fn xml_cells_keep_to_their_attributes() {
    let cells = |order: &mut dyn Iterator<Item = usize>, each: &dyn Fn(usize) -> String| {
        format!("<board>{}</board>", order.map(each).collect::<String>())
    };
    let placed = |at: usize| format!("<cell row='{}' col='{}'>{}</cell>", at / 9, at % 9, &EASY[at..=at]);
    let played =
        |at: usize| format!("<cell given='{}'>{}</cell>", &EASY[at..=at] != ".", &EASY_SOLVED[at..=at]);
    assert_read(&[&cells(&mut (0..81), &placed), &cells(&mut (0..81), &played)], &[EASY]);
    let by_column = cells(&mut (0..81).map(|at| at % 9 * 9 + at / 9), &placed);
    assert_refused(&by_column, &["reading order"]);
    assert_refused(&by_column.to_uppercase(), &["reading order"]);

    let played = cells(&mut (0..81), &played);
    let in_children = played.replace("'>", "'><value>").replace("</cell>", "</value></cell>");
    let editable = cells(&mut (0..81), &placed).replace("<board>", "<board editable='true'>");
    assert_read(&[&played.to_uppercase(), &in_children, &editable], &[EASY]);

    for (row_tags, cell_tags) in [
        ("<tr>%</tr>", "<td><input type='text' value='%'></td>"),
        ("<TR>%</TR>", "<TD><INPUT VALUE='%'></TD>"),
        ("<tr>%</tr>", "<td>%<input type='hidden' value='3'></td>"),
        ("<tr>%", "<td>%"),
    ] {
        let cell = |c: char| cell_tags.replace('%', &c.to_string().replace('.', ""));
        let rows = grid(EASY, |_, row| row_tags.replace('%', &row.chars().map(cell).collect::<String>()));
        assert_read(&[&format!("<table>{rows}</table>")], &[EASY]);
    }
}

#[test]
fn a_model_is_not_read_as_puzzles() {
    for model in [
        "extends: sudoku\nrules:\n  - {every: knight, holds: a != b}\ngivens: $P\n",
        "extends: sudoku-x\ngivens: $P\n",
        "grid: 9x9\ngroups: [rows, columns]\nsymbols: 9\ngivens: $P\n",
    ] {
        assert_refused(&filled(model), &["is a model", "--model /dev/stdin"]);
    }
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    assert_read(
        &[
            "solution,puzzle\n1,$S,$P",
            "name,solution,puzzle\nSmith, Al,$S,$P",
            "id,puzzle,solution\n$P,$S",
            "solution: $S\npuzzle: $P",
        ],
        &[EASY],
    );
    for text in [
        "sudoku,masked\n$S,$P",
        "The Times, puzzle\n$P,$S",
        "id,start,solution\n1,,$S",
        "id,start,solution\n1,N/A,$S",
        "id,start,solution\n1,#N/A,$S",
        &format!("mask,solution\n{},$S", EASY.replace(|c| c != '.', "1").replace('.', "0")),
        "solution,puzzle\n$S",
        r#"{"start":null,"solution":"$S"}"#,
        r#"{"cells":[{"r":1,"c":3,"v":3}],"solution":"$S"}"#,
    ] {
        assert_refused(&filled(text), &["--column"]);
    }
    for length in [12, 20, 50, 80] {
        assert_read(&[&format!("id,start,solution\n1,{},{EASY_SOLVED}", &EASY[..length])], &["line 2"]);
    }
    assert_read(&[r#"{"id":1,"solution":"$S"}"#, "id,puzzle\n1,$S", "Solution: $S"], &[EASY_SOLVED]);
}

#[test]
fn brackets_and_tags_in_plain_text_take_nothing_over() {
    let spaced = |board| separated(board, ".", " ");
    let grids = [EASY, OTHER].map(|board| grid(board, |_, row| separated(row, ".", " "))).join("\n");
    assert_read(
        &[
            "<Easy>\n$P\n<Hard>\n$Q",
            "<bob> try this\n$P\n<al> and\n$Q\n",
            "Puzzles (easy,\n$P\n$Q",
            "Puzzles (\n$P\n$Q",
            "$P // was $Q\n$Q % was $P",
            "#2019 version of $Q\n$P\n$Q",
            "$P\t(123456789)\t$S\n$S [$Q]",
            &format!("No luck :(\n{grids}"),
            &format!("{} ($S)\n{} (id 202401011)", spaced(EASY), spaced(OTHER)),
            &format!("{} [{}]\n$Q", spaced(EASY), separated(EASY_SOLVED, "", ", ")),
        ],
        &[EASY, OTHER],
    );
}

#[test]
fn a_doubt_among_keys_names_the_option() {
    for text in [
        r#"{"start":"$P","saved":"$Q"}"#,
        "start,saved\n$P,$Q",
        "start|saved\n$P|$Q",
        "<game start='$P' saved='$Q'/>",
        "{'start': $[P, 'saved': $[Q}",
    ] {
        let text = filled(text);
        assert_refused(&text, &["`start`", "`saved`", "--column start"]);
        let model = sudoku();
        let chosen: Vec<_> = model.read_boards("", text.as_bytes()).column("Saved").collect();
        assert!(matches!(&chosen[..], [Ok(read)] if model.line(&read.board) == OTHER), "{text}");
        assert!(run("count --column other", &text).err.contains("no column or key `other`"), "{text}");
    }
    assert_refused(&filled(r#"{"puzzle":"$P","puzzles":["$Q","$P"]}"#), &["`puzzles`"]);
    assert_refused(&filled("$P|$Q"), &["--column 1", "--column 2"]);
    let columns = grid(EASY, |number, row| format!("\"{number}\": [{}],", separated(row, "0", ",")));
    assert_refused(&format!("{{{}}}", columns.trim_end_matches([',', '\n'])), &["rows or columns"]);
}

#[test]
fn the_header_or_the_blanks_show_the_column() {
    let names = |stem: &str| (1..=81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    let cells = |board| separated(board, "0", ",");
    let (easy, other, solved) = (cells(EASY), cells(OTHER), cells(EASY_SOLVED));
    assert_read(
        &[
            "id,level,text\n1,easy,$P\n2,hard,$Q\n,,\n",
            "Answer;Level 1;Start\n$S;1,5;$P\n$S;2,5;$Q",
            "saved\tPuzzle\n$Q\t$P\nsaved\tPuzzle\n$P\t$Q",
            "note,puzzle\n\"one, \"\"two\"\"\nthree\",$P\n,$Q",
            "puzzle,note\n$P,\"never closed\n$Q,\n",
            "id,puzzle,solution\n1,\"$[P\",\"$[S\"\n2,\"$[Q\",",
            "1,\"$[S\",\"$[P\"\n2,\"$[Q\"",
            &format!("id,puzzle\n1,\"{}\"\n2,$Q", grid(EASY, |_, row| row.to_owned())),
            &format!("id,{}\n1,{easy}\n2,{other}", names("c")),
            &format!(",{}\n0,{easy}\n1,{other}", names("")),
            &format!("{},{},level\n{solved},{easy},1\n{solved},{other},2", names("s"), names("p")),
        ],
        &[EASY, OTHER],
    );
}

#[test]
fn xml_and_html_give_their_puzzles() {
    let cell = |c: char| format!("<td class='cell'>{}</td>", c.to_string().replace('.', "&nbsp;"));
    let table = |board| {
        grid(board, |_, row| format!("<tr><th>Row</th>{}</tr>", row.chars().map(cell).collect::<String>()))
    };
    let rows = |board, tag: &str| grid(board, |_, row| tag.replace('%', row));
    assert_read(
        &[
            "<?xml version='1.0'?>\n<!-- $S\n-->\n<all>\n<game\n data = \"$P\"/><game note='a>b' data='$Q'></game></all>",
            "<all><one><solution>$S</solution><start>$P</start></one><one><start><![CDATA[$Q]]></start></one></all>",
            "<pre>\n$P\n$Q\n</pre>",
            "<easy>\n$P\n$Q\n",
            &format!(
                "<all><grid>{}</grid><grid>{}</grid></all>",
                rows(EASY, "<row>%</row>"),
                rows(OTHER, "<row cells='%'/>")
            ),
            &format!("<p>{}</p>\n<p>{}</p>", rows(EASY, "%<br>"), rows(OTHER, "%<br/>")),
            &format!(
                "<body><h1>Two puzzles</h1><table>{}</table><table>{}</table></body>",
                table(EASY),
                table(OTHER)
            ),
        ],
        &[EASY, OTHER],
    );
}

#[test]
fn literals_read_like_json() {
    let printed = |board| nested(board, "0").replace("], ", "]\n ").replace(',', "");
    let flat = separated(EASY, "0", ", ");
    assert_read(
        &[
            "['$P', '$Q']",
            "puzzles = [\n    $[P,  # easy\n\n    $[Q,\n]",
            "[{'puzzle': $[P,\n  'solution': $[S},\n {'puzzle': '$Q'}]",
            "const a = $[P;\nconst b = $[Q;",
            "array([$[P,\n\n       $[Q], shape=(2, 9, 9), dtype=uint8)",
            &format!("{}\n\n{}", printed(EASY), printed(OTHER)),
            &format!("np.array([{}\n {}]).reshape(9, 9)\n$Q", &flat[..120], &flat[120..]),
            &format!("{}\n$Q", nested(EASY, "0").replace('3', "np.int64(3)")),
            &format!("{}$Q", grid(EASY, |_, row| format!("[{}]", separated(row, "0", ",")))),
            &format!("{}$Q", grid(EASY, |_, row| format!("[{}]", separated(row, "0", ". ") + "."))),
            "[1] $P\n(2) $Q (hard",
        ],
        &[EASY, OTHER],
    );
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn gzip_and_slow_pipes_change_nothing() {
    let model = sudoku();
    let text = filled("$P\r\n[\r\n\"$Q\"\r\n]\r\n<a\r\n b='$P'/>\r[Puzzle]\r\n$Q");
    let lines = |source: &mut dyn Read| -> Vec<_> {
        model
            .read_boards("", source)
            .map(|item| item.map(|read| read.line).map_err(|error| error.summary()))
            .collect()
    };
    let packed = [gzip(&text[..100]), gzip(&text[100..])].concat();
    for bytes in [text.as_bytes(), &packed] {
        assert_eq!(lines(&mut &bytes[..]), [Ok(1), Ok(3), Ok(5), Ok(8)]);
        assert_eq!(lines(&mut Trickle(bytes)), [Ok(1), Ok(3), Ok(5), Ok(8)]);
    }
    let cut = lines(&mut &packed[..packed.len() - 20]);
    assert!(
        cut[0] == Ok(1) && cut.last().unwrap().as_ref().is_err_and(|error| error.contains("gzip")),
        "{cut:?}"
    );
}

/// Repeats its text for ever.
struct Endless(String, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = (&self.0.as_bytes()[self.1..]).read(buffer)?;
        self.1 = (self.1 + read) % self.0.len();
        Ok(read)
    }
}

#[test]
fn a_list_is_read_before_it_ends() {
    let model = sudoku();
    for (start, item) in [
        ("[", "\"$P\","),
        ("{\"name\":\"x\",\"puzzles\":[", "{\"solution\":\"$S\",\"start\":\"$P\"},"),
        ("<all>", "<game data='$P'/>"),
        ("puzzles = [\n", " '$P',\n"),
        ("a,b\n", "$S,$P\n"),
        ("", "{\"puzzle\":\"$P\"}\n"),
    ] {
        let source = start.as_bytes().chain(Endless(filled(item).repeat(50), 0));
        let mut boards = model.read_boards("", source).take(10_000);
        assert!(boards.all(|item| model.line(&item.unwrap().board) == EASY), "{start}");
    }
}

#[test]
fn long_lists_keep_to_one_key() {
    let list = |board: &str| format!("[{}]", vec![format!("\"{board}\""); 9000].join(","));
    let (puzzles, solutions) = (list(EASY), list(EASY_SOLVED));
    assert!(read(&sudoku(), &format!("{{\"puzzles\":{puzzles},\"solutions\":{solutions}}}")) == [EASY; 9000]);
    // Whatever is left after a part has been handed on is no pair of a puzzle and its solution.
    let small = xsolve::Model::bundled("sudoku4").unwrap();
    for length in 4120..4136 {
        let text = format!("[{}\"1234341221434321\"]", "\"1...............\",".repeat(length));
        assert_eq!(read(&small, &text).len(), length + 1);
    }
    let numbers = Vec::from_iter((0..9000).map(|number| number.to_string())).join(",");
    let frame = format!("{{\"id\":[{numbers}],\"solution\":{solutions},\"puzzle\":{puzzles}}}");
    assert!(read(&sudoku(), &frame) == [EASY; 9000]);
    assert_refused(&format!("{{\"solution\":{solutions}}}"), &["--column solution"]);
    let late = format!("{{\"solutions\":{solutions},\"puzzles\":{puzzles}}}");
    assert!(run("count", &late).err.contains("--column puzzles"));
    let model = sudoku();
    let chosen = model.read_boards("", late.as_bytes()).column("puzzles");
    assert!(chosen.map(|item| model.line(&item.unwrap().board)).eq([EASY; 9000]));
}
