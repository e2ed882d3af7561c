skip_if_not_installed("readxl")
skip_if_not_installed("openxlsx")

# Each sheet is a list of rows, which may mix text and numbers.
workbook <- function(..., env = parent.frame()) {
  book <- openxlsx::createWorkbook()
  sheets <- list(...)
  for (name in names(sheets)) {
    openxlsx::addWorksheet(book, name)
    for (row in which(lengths(sheets[[name]]) > 0L)) {
      cells <- as.data.frame(as.list(sheets[[name]][[row]]))
      openxlsx::writeData(book, name, cells, 2L, row, colNames = FALSE, keepNA = name == "errors")
    }
  }
  file <- withr::local_tempfile(fileext = ".xlsx", .local_envir = env)
  openxlsx::saveWorkbook(book, file)
  file
}
meadow <- list(
  list("plant", "bee", "fly", "moth"), list("thistle", 5, NA, 0.1), list(" daisy ", 0, "3", 1e5)
)
visits <- rbind(thistle = c(bee = 5, fly = 0, moth = 0.1), daisy = c(0, 3, 1e5))

test_that("a sheet reads as its CSV would, with titles, totals and notes", {
  dressed <- c(list("Survey", NULL), meadow, list(list("Total", 5, 3, 100000.1), NULL, "By us"))
  for (rows in list(meadow, dressed)) {
    expect_identical(dense(quiet(read_bipartite(workbook(web = rows)))), visits)
  }
  days <- as.Date("2020-06-01") + 0:1
  links <- list(list("node", "hyperedge"), list(1e5, days[1]), list(7, days[1]), list(7, days[2]))
  expect_identical(
    as.list(read_hypergraph(workbook(links = links))),
    list("2020-06-01" = c("100000", "7"), "2020-06-02" = "7")
  )
  baskets <- workbook(baskets = strsplit(c("abc", "cd", "bdef"), ""))
  expect_identical(spelling(quiet(read_hypergraph(baskets))), c("abc", "cd", "bdef"))
})

test_that("the sheet is the only one with a table, or the one that is asked for", {
  expect_message(read_bipartite(workbook(notes = list("Read me"), web = meadow)), "\"web\"")
  both <- workbook(june = meadow, july = meadow[-2])
  expect_cause(read_bipartite(both), "june.*july.*sheet", "ambiguous")
  expect_identical(read_bipartite(both, "matrix", sheet = "july")$rows, "daisy")
  expect_identical(dense(read_bipartite(both, sheet = 1)), visits)
  expect_cause(read_bipartite(both, sheet = "may"), "one of the sheets")
  expect_cause(read_web("a,b", sheet = 1), "workbook")
  expect_cause(read_web(readBin(both, raw(), 500), "cut.xlsx"), "cut.xlsx", "file")
})

test_that("an error in a cell is not a zero", {
  file <- workbook(web = meadow, errors = meadow)
  expect_cause(read_bipartite(file, sheet = "errors"), "\"thistle\", column \"fly\" on line 2")
  expect_identical(dense(read_bipartite(file, sheet = "web")), visits)
})

test_that("old and new workbooks give the same network", {
  webs <- lapply(c("datasets.xls", "datasets.xlsx"), function(name) {
    file <- readxl::readxl_example(name)
    quiet(read_bipartite(file, sheet = "mtcars", row = "cyl", column = "gear", weights = 1))
  })
  expect_identical(webs[[1]], webs[[2]])
  expect_equal(c(dense(webs[[1]])), c(table(datasets::mtcars[c("cyl", "gear")])))
})

test_that("an error in an old workbook is not a zero, and belongs to its own sheet", {
  file <- readxl::readxl_example("deaths.xls")
  bytes <- readBin(file, raw(), file.size(file))
  read <- function(sheet) {
    text <- load_text(list(file = text_file(bytes, "a.xls"), sheet = sheet))
    read_cells(text)
  }
  other <- read("other")
  # The records of the formula in C6 and of the flag in D7 get the value #DIV/0!.
  find <- function(...) grepRaw(as.raw(c(...)), bytes, fixed = TRUE)
  bytes[find(6, 0, 27, 0, 5, 0, 2, 0) + 10:17] <- as.raw(c(2, 0, 7, 0, 0, 0, 255, 255))
  bytes[find(5, 2, 8, 0, 6, 0, 3, 0) + 10:11] <- as.raw(c(7, 1))
  expect_equal(unname(which(read("arts") == "#ERROR", arr.ind = TRUE)), cbind(6:7, 3:4))
  expect_identical(read("other"), other)
})

test_that("merged cells are named, unless they only hold a title", {
  merged <- function(columns, row) {
    book <- openxlsx::loadWorkbook(workbook(web = c(list("Survey"), meadow)))
    openxlsx::mergeCells(book, "web", columns, row)
    saved(function(x, file) openxlsx::saveWorkbook(x, file), book, env = parent.frame())
  }
  expect_identical(dense(quiet(read_bipartite(merged(2:5, 1)))), visits)
  expect_cause(read_bipartite(merged(3:4, 3)), "C3:D3 are merged")
})

test_that("a workbook with a chart sheet opens, and a zip archive is named", {
  skip_if_not_installed("zip")
  folder <- withr::local_tempdir()
  utils::unzip(workbook(chart = list("x"), web = meadow), exdir = folder)
  withr::local_dir(folder)
  dir.create("xl/chartsheets")
  unlink("xl/worksheets/sheet1.xml")
  writeLines("<chartsheet><sheetViews/></chartsheet>", "xl/chartsheets/sheet1.xml")
  links <- readLines("xl/_rels/workbook.xml.rels", warn = FALSE)
  writeLines(sub("worksheets/sheet1", "chartsheets/sheet1", links), "xl/_rels/workbook.xml.rels")
  zip::zip("book.xlsx", dir(all.files = TRUE, recursive = TRUE))
  expect_identical(dense(read_bipartite("book.xlsx")), visits)
  zip::zip("files.zip", "xl/chartsheets/sheet1.xml")
  expect_cause(read_bipartite("files.zip"), "zip archive", "file")
})
