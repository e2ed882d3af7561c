#' File formats
#'
#' These are the values of `format` in [read_hypergraph()], [read_bipartite()],
#' [write_hypergraph()] and [write_bipartite()]. Each serves both kinds of network: the rows of a
#' bipartite network stand where a hypergraph's nodes do, and its columns where the hyperedges do.
#'
#' Any text file may be gzipped, and may have a byte-order mark, any line ends and blank lines. Ids
#' are text, so `007`, `7`, `NA` and `C#` are four nodes.
#'
#' The table shows what each format can hold. "Further file" means that a hypergraph can keep it in
#' a file of its own; see `labels`, `weights` and `nodes` in [write_hypergraph()].
#'
#' | `format` | Usual name | Node names | Hyperedge weights | Link weights | Isolated nodes |
#' | --- | --- | --- | --- | --- | --- |
#' | `"lines"` | `X_he.txt` | yes | further file | no | further file |
#' | `"simplices"` | `X-nverts.txt` | yes | further file | no | further file |
#' | `"table"` | `X.csv` | yes | yes | yes | further file |
#' | `"matrix"` | `X.csv` | yes | further file | yes | yes |
#' | `"hif"` | `X.json` | yes | yes | yes | yes |
#' | `"hmetis"` | `X.hgr` | further file | yes | no | yes |
#' | `"konect"` | `out.X` | further file | further file | yes | yes |
#' | `"mtx"` | `X.mtx` | further file | further file | yes | yes |
#' | `"pajek"` | `X.net` | yes | further file | yes | yes |
#'
#' @section Spreadsheets:
#' * `"table"` has a header, and then one membership or link in each row. The two columns of ids are
#'   separate: row `1` and column `1` are different nodes. Repeated links add up.
#' * `"matrix"` has the names of the columns above it and those of the rows beside it, as in the
#'   files of Web of Life; either may be absent. A blank cell is zero, `TRUE` is one, and `NA` is an
#'   error. Blanks around names are trimmed. Where zeros are written out, rows without cells that
#'   follow an empty row at the bottom are notes, and are left out.
#'
#' The rules in [read_hypergraph()] say how headers, titles and totals are found.
#'
#' A sheet of a workbook (`.xlsx` or `.xls`) is read as the same sheet saved as CSV would be, and a
#' "line" in a message is its row. A cell with an error such as `#DIV/0!` is not taken for a zero,
#' and merged cells are refused unless they hold a title. Chart sheets are passed over.
#'
#' @section Other formats:
#' * `"lines"` has one hyperedge on each line, as HyperSBM and h-ABCD write it. Commas, semicolons,
#'   tabs, bars or blanks separate the ids, one kind in a file. Names may be quoted. A line that
#'   starts with `#` or a per cent sign is a comment. Repeated lines count.
#' * `"simplices"` has the sizes of the hyperedges in `X-nverts.txt`, and their members end to end
#'   in `X-simplices.txt`.
#' * `"hif"` is the Hypergraph Interchange Format. A table of categories stays one, through the
#'   attribute `variable` of its hyperedges. A hyperedge's weight is its `weight`, or else the
#'   one in its `attrs`; a link's weight is that times the `weight` of its incidence. Known labels
#'   are the attribute `ground_truth`. Directions are ignored. Negative weights are read, but cannot
#'   be clustered. Parsing JSON takes several hundred bytes of memory for each membership and cannot
#'   be interrupted, so prefer `"lines"` for millions of them.
#' * `"hmetis"` starts with the line `hyperedges nodes [fmt]`, and then has one hyperedge on each
#'   line. Node weights are ignored.
#' * `"konect"` has lines of `left right [weight [time]]` below an optional header. Times are
#'   ignored, and a rating counts as one link. Signed, dynamic and one-mode files are refused.
#' * `"mtx"` is Matrix Market's coordinate form, with nodes in rows. For a hypergraph, any entry
#'   other than zero is a membership, whatever its sign.
#' * `"pajek"` is a two-mode network of Pajek: `*Vertices total rows`, the names, and then `*Edges`
#'   or `*Arcs`, as pairs or as lists, or a `*Matrix`. A third number in a pair is its weight. If
#'   every link is listed in both directions, each counts once. Of several relations or networks,
#'   as in a `.paj` file, `relation` chooses one. Partitions and vectors are ignored.
#'
#' @references
#' Coll, M. and others (2025). HIF: The hypergraph interchange format for higher-order networks.
#' *Network Science*, 13.
#'
#' Kunegis, J. (2013). KONECT: The Koblenz network collection.
#' @name hypercomm-formats
NULL
