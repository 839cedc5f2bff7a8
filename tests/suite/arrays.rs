//! Arrays as programming languages write and print them, and grids inside JSON objects.

use crate::support::{pipe, saved_every_way, sh};

const TO_JSON: &str = "maze-convert --to json";

/// Each holds the rows `A B C` and `D E F`.
const FORMS: [&str; 35] = [
    "{{A, B, C}, {D, E, F}}\n",
    "{\n  {A, B, C}, // north, first\n  {D, /* x, y */ E, F},\n}\n",
    "{A, B, C},\n{D, E, F},\n",
    "// generated\nconst int W = 3;\nstatic const uint8_t m[2][3] = {\n  {A, B, C},\n  {D, E, F},\n};\n",
    "int m[6] = {\n  A, B, C,\n  D, E, F\n};\n",
    "std::vector<std::vector<int>> m{{A, B, C}, {D, E, F}};\n",
    "int[][] m = new int[][] {{A, B, C}, {D, E, F}};\n",
    "var m = new int[][] { new int[] {A, B, C}, new int[] {D, E, F} };\n",
    "m := [][]int{{A, B, C}, {D, E, F}}\n",
    "val m = arrayOf(intArrayOf(A, B, C), intArrayOf(D, E, F))\n",
    "let m = vec![\n    vec![A, B, C],\n    vec![D, E, F],\n];\n",
    "const M: [[u8; 3]; 2] = [[Au8, B, C], [D, E, F]];\n",
    "[[A, B, C],\n [D, E, F]], shape=[2, 3], strides=[3, 1], layout=Cc (0x5), const ndim=2\n",
    "maze: list[list[int]] = [[A, B, C], [D, E, F]]\n",
    "[A, B, C], [D, E, F]\n",
    "#define W 3\n#define H 2\nint m[H][W] = {\n{A, B, C},\n{D, E, F}\n};\n",
    "int m[2][3] = {A, B, C, D, E, F};\n",
    "m = [A B ...\n C; D E F]\n",
    "((A B C) (D E F))\n",
    "#2A((A B C)\n    (D E F))\n",
    "(define maze '((A B C) ;; top\n               (D E F)))\n",
    "(list (list A B C) (list D E F))\n",
    "#(#(A B C) #(D E F))\n",
    "[|[|A; B; C|]; [|D; E; F|]|]\n",
    "[A B C; D E F]\n",
    "m = [A, B, C;\n     D, E, F];\n",
    "m = [A B C\n     D E F];\n",
    "array([[A, B, C],\n       [D, E, F]], shape=(2, 3), dtype=uint8)\n",
    "m = np.array([[A, B, C],  # top\n              [D, E, F]], dtype=np.int8)\n",
    "tensor([[A., B., C.],\n        [D., E., F.]], device='cpu')\n",
    "[[np.int64(A), np.int64(B), np.int64(C)], [np.int64(D), np.int64(E), np.int64(F)]]\n",
    "{\"width\": 3, \"height\": 2, \"grid\": [[A, B, C], [D, E, F]]}\n",
    "{\n  \"name\": \"a [[1]]\",\n  \"level\": {\n    \"cells\": [\n      [A, B, C],\n      [D, E, F]\n    ],\n    \"bonus\": [[0, 0]]\n  }\n}\n",
    "{\"width\": 3, \"data\": [A, B, C, D, E, F]}\n",
    "{'maze': [[A, B, C], [D, E, F]]}\n",
];

fn filled(form: &str, values: [&str; 6]) -> String {
    let characters: Vec<_> = form.chars().collect();
    let spelled = characters.iter().enumerate().map(|(at, &character)| {
        let is_alone =
            !characters[at + 1..].first().is_some_and(|&next| next.is_alphabetic() && next != 'u')
                && !characters[..at].last().is_some_and(|before| before.is_alphanumeric());
        match "ABCDEF".find(character).filter(|_| is_alone) {
            Some(index) => values[index].to_owned(),
            None => character.to_string(),
        }
    });
    spelled.collect()
}

#[test]
fn every_language_s_array_is_the_same_maze_or_tile_map() {
    for form in FORMS {
        let links = filled(form, ["6", "10", "12", "3", "8", "1"]);
        for saved in saved_every_way(&links).into_iter().step_by(3) {
            assert_eq!(pipe(TO_JSON, saved).clean(), "[[6,10,12],[3,8,1]]\n", "{links}");
        }
        let tiles = filled(form, ["1", "0", "0", "0", "1", "1"]);
        assert_eq!(pipe("maze-convert --to tiles", &tiles).clean(), "#..\n.##\n", "{tiles}");
    }
}

#[test]
fn values_may_be_hex_truths_characters_or_strings() {
    assert_eq!(pipe(TO_JSON, "{{0x6, 0xC}, {0b1, 1L}}").clean(), "[[6,12],[1,1]]\n");
    let tiles = [
        "[[ True False]\n [False  True]]",
        "[['#', '.'], ['.', '#']]",
        "['#', ' ']\n[' ', '#']\n",
        "const char *m[] = {\n  \"#.\",\n  \".#\",\n};",
        "{\"rows\": [\"#.\", \".#\"]}",
    ];
    for text in tiles {
        assert_eq!(pipe("maze-convert --to tiles", text).clean(), "#.\n.#\n", "{text}");
    }
}

#[test]
fn a_stream_of_literals_is_a_batch() {
    let batches = [
        "int a[1][2] = {{2, 8}};\nint b[2][1] = {{4}, {1}};\n",
        "{\"grid\": [[2, 8]]}\n{\"grid\": [[4], [1]]}\n",
        "[{\"grid\": [[2, 8]]}, {\"grid\": [[4], [1]]}]\n",
    ];
    for batch in batches {
        assert_eq!(pipe(TO_JSON, batch).clean(), "[[2,8]]\n[[4],[1]]\n", "{batch}");
    }
}

#[test]
fn an_error_in_a_literal_names_its_own_place() {
    pipe(TO_JSON, "int m[2][2] = {\n  {6, 12},\n  {1, l},\n};\n")
        .refuses(&["<stdin>:3:7: cell (1,1) is 'l'"]);
    pipe(TO_JSON, "int m[2][2] = {\n  {6, 12},\n  {1, 1},\n")
        .refuses(&["<stdin>:1:15:", "cut short"]);
    pipe(TO_JSON, "m = [[[2, 8]], [[6, 12], 1, 1]]").refuses(&["<stdin>:1:"]);
    pipe(TO_JSON, "[6 12\n 1]\n").refuses(&["<stdin>:2:", "ragged row"]);
    pipe(TO_JSON, "int m[4] = {6, 12, 1, 1};\n").refuses(&["<stdin>:1:"]);
    pipe(TO_JSON, "{\"height\": 3, \"grid\": [[2, 8]]}").refuses(&["<stdin>:1:23:", "height is 3"]);
}

#[test]
fn an_object_s_only_grid_is_read_with_its_ends() {
    pipe(TO_JSON, "{\"a\": [[2, 8]], \"b\": [[0]]}").refuses(&["several grids, 'a', 'b'"]);
    assert_eq!(pipe(TO_JSON, "{\"a\": [[2, 8]]}").clean(), "[[2,8]]\n");
    let with_start = pipe("maze-convert --to links", "{\"grid\": [[2, 8]], \"start\": [0, 0]}");
    assert_eq!(with_start.clean(), "start: 0,0\n2 8\n");
}

#[test]
fn brackets_in_a_title_do_not_make_it_code() {
    for title in ["Maze(3, 3)", "Two doors at [(0, 0)]", "<map one>", "{\"seed\": 1}"] {
        assert_eq!(
            pipe("maze-convert --to links", format!("{title}\n2 10 10 8\n")).clean(),
            format!("title: {title}\n2 10 10 8\n")
        );
    }
}

#[test]
fn what_is_no_map_is_named_for_what_it_is() {
    sh("maze-draw faults/flags.json").refuses(&["this JSON holds no array", "[[6,12],[1,1]]"]);
    sh("maze-draw faults/open.map.scen").refuses(&["Moving AI scenario"]);
    pipe("maze-draw", "<svg xmlns='http://www.w3.org/2000/svg'/>").refuses(&["no grid of walls"]);
    pipe("maze-draw", "<html>\n<body/></html>").refuses(&["this XML is a 'html'"]);
    pipe("maze-draw", "{\"jsonVersion\": \"1.5\"}").refuses(&["the LDtk project has no levels"]);
    pipe("maze-draw", "{\"height\": 2, \"infinite\": fal").refuses(&["cut short"]);
    assert_eq!(sh("maze-convert --to tiles faults/comment.tmj").clean(), "#.\n");
}

#[test]
fn nothing_that_may_be_a_row_is_blanked_out() {
    for rows in ["[[1 0]\n ...\n [1 1]]", "array([[1, 0],\n ...,\n [1, 1]])"] {
        pipe(TO_JSON, rows).refuses(&["NumPy left cells out"]);
    }
    pipe(TO_JSON, "m = [[6, 12], None, [1, 1]]").refuses(&["<stdin>:1:"]);
    pipe(TO_JSON, "int m[3][2] = {{6, 12}, {1, 1}};").refuses(&["declared with 3 rows, but has 2"]);
}

#[test]
fn code_below_the_grid_names_the_ends_or_is_left_out_with_a_remark() {
    let ends = "m = [[6, 12],\n [1, 1]]\nstart = (0, 0)\nend = (1, 1)\n";
    assert_eq!(pipe("maze-convert --to links", ends).clean(), "start: 0,0\ngoal: 1,1\n6 12\n1 1\n");
    for code in ["export default m;\n", "print(m)\n"] {
        let run = pipe(TO_JSON, format!("size = (2, 2)\nm = [[6, 12],\n [1, 1]]\n{code}"));
        assert_eq!(run.stdout, "[[6,12],[1,1]]\n", "{}", run.stderr);
        run.eprints(0, &["<stdin>:4:1: warning: the code from here on"]);
    }
    pipe(TO_JSON, "{\"grid\": [[2, 8]], \"endX\": 0, \"wall\": 0}")
        .refuses(&["'wall' cannot be read"]);
}

#[test]
fn prints_with_a_name_are_read_and_those_with_labels_are_named() {
    let tiles = |text: &str| pipe("maze-convert --to grid", text);
    assert_eq!(tiles("A =\n\n     1     1     1\n     1     0     0\n\n").stdout, "1 1 1\n1 0 0\n");
    assert_eq!(tiles("[\"111\", \"100\"]").clean(), "1 1 1\n1 0 0\n");
    tiles("     [,1] [,2]\n[1,]    1    1\n[2,]    1    0\n").refuses(&["write.table"]);
    tiles("   0  1  2\n0  1  1  1\n1  1  0  0\n").refuses(&["pandas"]);
}
