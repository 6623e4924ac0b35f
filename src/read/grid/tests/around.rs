//! Code and prose around a grid. In the examples, `§` stands for the grid.

use super::*;

#[track_caller]
fn assert_all_refused(examples: &[&str], grid: &str, fault: Fault, says: &str) {
    for example in examples {
        let error = read(example.replace('§', grid)).expect_err(example);
        assert_eq!(error.fault, fault, "{example}\n{error}");
        assert!(error.to_string().contains(says), "{example}\n{error}");
    }
}

#[test]
fn code_that_changes_the_grid_is_refused() {
    let examples = [
        "np.array(§).T",
        "np.array(§, dtype=int).astype(bool).transpose()",
        "np.transpose(\n    §\n)",
        "s.minimumMoves(np.flipud(np.array(§)).tolist())",
        "np.rot90(§)",
        "np.array(§).reshape(4, 3)",
        "np.stack(§, axis=1)",
        "np.column_stack(§)",
        "np.logical_not(§)",
        "torch.tensor(§).t()",
        "torch.tensor(§).permute(1, 0)",
        "list(zip(*§))",
        "list(reversed(§))",
        "§[::-1]",
        "np.array(§)[:, 1:]",
        "[row[::-1] for row in §]",
        "[[1 - c for c in row] for row in §]",
        "walls = 1 - np.array(§)",
        "1-np.array(§)",
        "return 1 - wrap(§)",
        "~np.array(§, dtype=bool)",
        "g = np.array(§) ^ 1",
        "g = np.array(§) == 0",
        "(np.array(§) != 1).astype(int)",
        "§ * 2",
        "g = np.array(§) - 1",
        "A = §';",
        "It's this one:\nA = §.'",
        "A = ~§",
        "A = 1 .- §",
        "A = .!§",
        "§ |> permutedims",
        "reduce(hcat, §)",
        "m <- t(§)",
        "m <- !§",
        "m <- § %>% t()",
        "§.reverse()",
        "const g = §\n  .map(row => row.toReversed());",
        "§.map(row => row.map(c => 1 - c))",
        "g = np.array(§)\ng = g.T",
        "g = np.array(§)\nprint(solve(1 - g))",
        "grid = §\ngrid.reverse()",
        "grid = §\nsolve(grid[::-1])",
        "grid = §\ngrid[2][3] = 1",
        "A = §;\nB = A';",
        "g = §\ng[i][j] ^= 1",
        "g = np.array(§)\ng ^= 1",
        "g = np.array(§)\ng[g == 1] = 0",
        "g = np.array(\n§\n)\ng = g.T",
        "int g[N][N] = §;\ng[2][3] = 1;",
        "g: list[list[int]] = §\ng.reverse()",
        "let mut g: Vec<Vec<i32>> = §;\ng.reverse();",
        "np.array(§).cumsum(0).T",
        "np.array(§).some_new_method()",
        "np.flip(truncate(§))",
        "[row[1:] for row in §]",
        "g = §\ng = g[1:]",
        "g = §\ng = g[0]",
        "g = §\ng = mirrored(g)",
        "g = §\ng = my_own(g)",
        "g = §\ng = g + [floor]",
        "g = §\ng += [floor]",
        "g = §\ndel g[0]",
        "g = §\ng.append(floor)",
        "g = §\ng[0].insert(0, wall)",
        "g = §\nfor i in rows: g[i][i] = wall",
        "g = §\nprint(solve(g[1:]))",
        "g = §\nnp.random.shuffle(g)",
        "self.g = §\nself.g.pop()",
        "g <- §\ng[2,3] <- 1",
        "g <- §\ng <- g[-1,]",
        "A = §;\nA(2,:) = [];",
        "const g = §;\ng.length = 2;",
        "const g = §;\ndelete g[0];",
        "let mut g = §;\ng.truncate(2);",
        "g := §\ng = append(g, floor)",
        "int g[3][4] = §; g[2][3]++;",
        "vector<vector<int>> g§;\ng.pop_back();",
        "g = §\ng << floor",
        "const g = §;\ng.forEach(row => row.reverse());",
        "const g = §.map(row => row.slice(n));",
        "const g: Grid = §;\ng.at(0).reverse();",
        "var g = §;\ng.RemoveAt(0);",
        "var g = §;\ng.get(0).set(2, 0);",
        "var g = §;\nCollections.reverse(g.get(0));",
        "g: np.ndarray = np.array(§)\ng[0, 2] = 0",
        "var g [][]int = [][]int§\ng = g[1:]",
        "vector<vector<int>> g(§);\ng.at(0).at(2) = 0;",
        "auto g = §;\nstd::swap(g[0], g[2]);",
        "g = §\ng[2, 3] .= 1",
        "g = §\npop!(g)",
        &format!("g = §\n{}del g[0]", "print(g)\n".repeat(300)),
        "Transpose[§]",
        "pd.DataFrame(§).replace({0: 1})",
    ];
    assert_all_refused(&examples, JSON, Fault::Malformed, "may change the grid");
    let columns = ["cbind§", "data.frame§", "t(rbind§)", "m <- 1 - rbind§"];
    assert_all_refused(&columns, "(c(0,0), c(0,1))", Fault::Malformed, "may change the grid");
    assert_refused(format!("g =\nflip({JSON})"), Fault::Malformed, text(2, 1), "`flip` may change");
}

#[test]
fn code_that_holds_or_takes_the_grid_is_skipped() {
    for example in [
        "np.array(§, dtype=np.uint8).astype(int).tolist()",
        "torch.tensor(§).to('cpu')",
        "pd.DataFrame(§, columns=list('abcd'))",
        "assert s.minimumMoves(§) == 11",
        "assert f(§) == -1",
        "assert solution(§) == 0",
        "assert f(§) != -1",
        "expect(minimumMoves(§)).not.toBe(0)",
        "self.assertEqual(s.minimumMoves(§), -1)",
        "System.out.println(\"moves: \" + s.minimumMoves(§));",
        "cout << s.minimumMoves(§) << endl;",
        "solve(§)[0] + cost",
        "func TestIt(t *testing.T) { check(t, §) }",
        "let g = §.iter().map(|row| row.to_vec()).collect();",
        "let g = &§; /* rows */",
        "test_rotate(§)",
        "grid = §\nn = len(grid) - 1\nm = grid.length - 1\nprint(grid[n][m], solve(grid) + 1)",
        "grid = §\n![A grid of mine](mine.svg)",
        "grid = § // the grid's rows",
        "grid = §\nprint(*grid, sep='')",
        "int g[N][N] = §;\nint cells = N * N;",
        "grid = §\nprint(Solution().minimumMoves(grid))",
        "grid = §\nn = len(grid)\nm = len(grid[0])\nfor row in grid:\n    print(row)",
        "grid = §\ngrid = np.array(grid, dtype=int)\nrows, cols = grid.shape",
        "grid = §\nseen = [row[:] for row in grid]\nif grid[i][j] == 0: solve(grid=grid)",
        "grid = §\nself.grid = grid\nnp.savetxt('grid.txt', grid)",
        "grid = §\ngrid[i][j] == grid[j][i]\nn == grid.length == grid[i].length",
        "vector<vector<int>> grid = §;\nint n = grid.size();\ncout << s.minimumMoves(grid);",
        "int[][] grid = §;\nSystem.out.println(Arrays.deepToString(grid));",
        "const grid = §;\ngrid.forEach(row => console.log(row.join('')));",
        "let grid = §;\nassert_eq!(Solution::minimum_moves(grid.clone()), 11);",
        "result = solve(§)\nresult += 1",
        "if __name__ == \"__main__\":\n    grid = §\n    print(f\"{grid=}\", grid.ndim, grid.max())",
        "auto grid = §;\nif (grid.at(i).at(j) == 0) n = grid.front().size();",
        "curl -d '§' localhost",
        "echo 'grid=§' | snakepath",
        "A = §; % it's 'small'",
        "Level 1 - §",
        "- §",
        "**§** is mine",
        "Solve this! §.",
        "§ - the first example",
        "§ -> 11",
        "§ [right, rotate, down]",
        "<code>§</code>",
    ] {
        assert_small(example.replace('§', JSON));
    }
}

#[test]
fn a_pose_under_another_name_is_refused() {
    let examples = [
        "end = (2, 1)\n§",
        "target: 1,2\n§",
        "Destination at row 1, column 2\n§",
        "endPos = new Point(4, 2)\n§",
        "end_row = 1\n§",
        "exitX: 2\n§",
        "src = [2, 2]\n§",
        "The snake is at (1,0)\n§",
        "Go from (0,0) to (1,2)\n§",
        "target location = (1, 1)\n§",
        "initial = (0, 0, 'vertical')\n§",
        "end:\n  row: 1\n  col: 1\n§",
        "The snake first sits on (1, 0).\n§",
        "startx = 2\n§",
        "The snake lies on (2, 2) and (2, 3).\n§",
    ];
    for grid in [JSON, CSV] {
        assert_all_refused(&examples, grid, Fault::InvalidOption, "would be ignored");
    }
    assert_refused(format!("end = (1, 1)\n{CSV}"), Fault::InvalidOption, text(1, 1), "`end`");
    assert_refused(format!("{JSON}\nend = (4, 2)"), Fault::InvalidOption, text(2, 1), "`end`");
}

#[test]
fn a_stated_size_must_be_true() {
    let forms = [
        "rows: R\ncols: C",
        "height R\nwidth C",
        "R rows and C columns",
        "int num_rows = R, numCols = C;",
        "nrow <- R",
        "number of rows: R",
        "The maze has R rows and C columns",
        "R×C Matrix{Int64}:",
        "Here is my C x R maze",
        "Level 7 (RxC)",
        "shape=(R, C)",
        "m = R, n = C",
    ];
    for (form, grid) in forms.into_iter().flat_map(|form| [(form, JSON), (form, DIGITS)]) {
        let says = |rows: &str| {
            format!(
                "{}\n{grid}",
                form.replace("C)", "4)").replace(" C", " 4").replace("×C", "×4").replace('R', rows)
            )
        };
        assert_small(says("3"));
        assert_all_refused(&[&says("8")], "", Fault::InvalidGrid, "there are 3 rows and 4 columns");
    }
    assert_refused(
        format!("Mine\nrows: 4\ncols: 3\n{CSV}"),
        Fault::InvalidGrid,
        text(2, 1),
        "`rows: 4`",
    );
}

#[test]
fn a_declared_size_must_be_true() {
    for declaration in [
        "int g[¤][4] = §;",
        "int g[¤][4] =\n§;",
        "int g[¤][4]\n§;",
        "int g[¤][] = §;",
        "#define ROWS ¤\nint g[ROWS][COLS] = §;",
        "const int H = ¤, W = 4;\nbool g[H][W] = §;",
        "g := [¤][4]int§",
        "var g = new int[¤][] §;",
        "let g: [[u8; 4]; ¤] = §;",
        "std::array<std::array<int, 4>, ¤> g = §;",
    ] {
        let with_rows = |rows| declaration.replace('¤', rows);
        assert_small(with_rows("3").replace('§', JSON));
        assert_all_refused(&[&with_rows("4")], JSON, Fault::InvalidGrid, "there are 3 rows");
    }
    assert_all_refused(&["int g[][5] = §;"], JSON, Fault::InvalidGrid, "and 4 columns");
    assert_small(format!("cases[7] = {JSON}"));
}

#[test]
fn other_numbers_in_prose_are_skipped() {
    for above in [
        "A rotation needs a free 2 × 2 block, and a side is at most 4096.",
        "The first 2 rows are hard, but the rest of it is easy.",
        "Snake, level 3, 11 moves",
        "![The snake crosses a 6 × 6 grid in 11 moves](example.svg)",
        "max_rows = 100",
        "CELL_SIZE = 40",
        "m = 1000000007",
        "Go from (0,0) to (2,3), in up to 1,000 moves",
        "1 <= m, n <= 100",
        "rows ≤ 100",
        "Final, 12:30",
        "<img width=\"300\" style=\"height: 439px\">",
        "target = 11",
        "Source: LeetCode 1210",
        "The end, 2024-03-05",
        "The snake ends at (2, 2) and (2, 3).",
        "Walls stand at (1, 0) and [2, 1].",
        "It begins on `(0,0)`, `(0,1)`.",
        "x1,x2,x3,x4",
        "n1,n2,n3,n4",
    ] {
        for grid in [JSON, CSV] {
            assert_small(format!("{above}\n{grid}"));
        }
    }
}

#[test]
fn a_statement_of_the_puzzle_is_skipped() {
    let above = "1210. A snake on a grid\n\
        A snake of 2 cells starts moving in an n*n grid from the corner at (0, 0) and (0, 1). \
        It wants to reach the other corner at (n-1, n-2) and (n-1, n-1).\n\
        A rotation takes it from (r, c) and (r, c+1) to (r, c) and (r+1, c).\n\
        If it cannot reach the target, return -1.\n\nExample 1:\nInput: grid = ";
    let below = "\nOutput: 11\nExplanation: [right, rotate clockwise, down].\n\
        Constraints:\n2 <= n <= 100\n0 <= grid[i][j] <= 1";
    assert_small(format!("{above}{JSON}{below}"));
    assert_eq!(read(format!("{above}[[0,0],[0,0]]{below}")), Ok(read("00\n00").unwrap()));
}
