"""One 3 x 4 board, with mines at (0, 3) and (2, 1), in many spellings."""

HEX = "04 03 00 02 03 00 01 02"
RAWVF = (
    "RawVF_Version: Rev6\nPlayer: Zoë\nWidth: 4\nHeight: 3\nMines: 2\n"
    "Board:\n000*\n0000\n0*00\nEvents:\n0.00 start\n0.12 lr 1 1 (8 8)"
)

FRESH = [
    "EEEM\nEEEE\nEMEE\n",
    "\n E E E M \nE E  E E\nE M E E",
    "3 4\nEEEM\nEEEE\nEMEE",
    "My café board\n\n3,4,,\nE,E,E,M\n,,,\nE,E,E,E\nE,M,E,E",
    'sep=;\n;"E";"E";"E";"M";\n;"E";"E";"E";"E";\n;"E";"M";"E";"E";',
    "E\tE\tE\tM\nE\tE\tE\tE\nE\tM\tE\tE",
    '"EEEM",\n"EEEE",\n"EMEE",',
    "...*\n....\n.*..",
    "3 4\n. . . *\n. . . .\n. * . . ",
    ".. *\n....\n * .",
    "   *\n    \n *  ",
    "# saved on Tuesday\n   *\n    \n *  ",
    ",,,*\n,,,\n,*,,",
    ".;.;.;*\n.;.;.;.\n.;*;.;.",
    '["   *", "    ", " *  "]',
    "board = [\n  ['E', 'E', 'E', 'M'],  # top\n  ('E', 'E', 'E', 'E'),\n  'EMEE',\n]",
    'Example 2:\nInput: board = ["EEEM","EEEE","EMEE"], click = [0,0]',
    'board =\n[["E","E","E","M"],["E","E","E","E"],["E","M","E","E"]]\nclick =\n[2, 3]',
    '[["E","E","E","M"],["E","E","E","E"],["E","M","E","E"]]\n[0,0]',
    '["EEEM", "EEEE", "EMEE"]\n[0,0]',
    "Field #1:\n3 4\n...*\n....\n.*..\n0 0",
    "...*\n\u2026.\n.*..",
    ",.,,*\n,,,\n.,*,.,",
    "[\u2018EEEM\u2019,  # café\n 'EEEE', 'EMEE']",
    ",,,M\n,,,\n,M,,",
    "4x3x2\n...*\n....\n.*..",
    RAWVF,
    RAWVF.replace("Events:\n", ""),
    RAWVF.replace("RawVF_Version: Rev6", "Program: Any"),
    HEX,
    "04 03 00 02\n03 00\n01 02",
]

PLAYED = [
    "BB1M\n11EE\nEXEE",
    "```csv\nB,B,1E+00,M\n1,1,E,E\nE,X,E,E\n```",
    "\x0c\nB\u00a0B 1 M\n1 1 E E\nE X E E\n\x0b",
    'Output: [["B","B","1","M"],["1","1","E","E"],["E","X","E","E"]]',
    "B, B, 1.0, M\n1.0, 1.0, E, E\nE, X, E, E",
    '[["B","B","1","M"],["1","1","E","E"],["E","X","E","E"]]',
    '[["B", "B", 1, "M"], [1.0, 1, "E", " E"], [\u201cE\u201d, "X", "E", "E"]]',
]

LISTS = [
    "row,col\n0,3\n2,1",
    "0,3\n2,1\n0,3",
    "0\t3\n2\t1",
    "# mines\n0 3\n 2  1",
    "Survey of the north field\n0.0;3,0\n;\n2;1",
    "id\tx\ty\tnote\n1\t3\t0\tdéjà vu\n2\t1\t2",
    'Mines by row and col, 2026\n\n" Col ";Row;note\n"3";0.0;"a;\nb"\n;;\n 1 ; 2 ;',
    "# x y\n3.000000000000000000e+00 0.000000000000000000e+00\n1 2",
    "row,col,x,y\n0,3,3,0\nrow,col,x,y\n2,1,1,2",
    "3 4\n0 3\n2 1",
    "3x4\nrow,col\n0,3\n2,1",
    "[[0, 3], [2.0, 1]]",
    "(0, 3), (2, 1)",
    "mines = (0, 3), (2, 1),\n(0, 3)",
    "(0, 3)\n(2, 1)",
    "Found mines:\n[0, 3],\n[2, 1],",
    "[0 3]\n[2 1]",
    "x, y\n(3, 0)\n(1, 2)",
    "mines = {(0, 3),\n (2, 1)}",
    '[{"row": 0, "col": 3, "note": "a"}, {"x": 1, "y": 2}]',
]
