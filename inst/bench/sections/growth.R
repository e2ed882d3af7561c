# How the time of every export grows with ten times the input, on networks of three shapes.
# To measure a new export, add a line to one of the two tables of calls.

# These run on every shape. They see the objects of inputs_of().
on_networks <- alist(
  as_hypergraph(edges), as_hypergraph(memberships), as_bipartite_network(links), as.list(h),
  as.data.frame(h), as_incidence(h), ground_truth(h), summary(h), subset(h, max_size = 3),
  main_component(h), dual(h),
  write_hypergraph(h, hypergraph_file), read_hypergraph(hypergraph_file),
  write_bipartite(web, web_file), read_bipartite(web_file),
  sample_null(h), sample_null(web),
  hypergraph_modularity(h, fit), hypergraph_modularity(h, fit, objective_wsc(tau = 2)),
  hypergraph_modularity(h, fit, objective_aon(fit)), bipartite_modularity(web, web_fit),
  find_communities(h), find_communities(h, "leiden"), find_communities(h, "leiden", k = 5),
  find_communities(h, objective = "strict"), find_communities(h, "irmm"),
  find_communities(h, "lsr"), find_communities(h, "cnm"), find_communities(h, "aon_hmll"),
  find_communities(web), find_communities(web, "projected"), find_communities(web, "bilouvain"),
  find_communities(web, "dual_projection"),
  find_communities(web, "blockmodel"), predict(model), logLik(model), simulate(model),
  find_communities(h, "mixed"), predict(model, as.list(h$nodes[1:100]), type = "completion"),
  validate_communities(h, folds = 2), augment(fit),
  summary(fit), tidy(fit), glance(fit), as_communities(fit), autoplot(fit),
  compare_partitions(ground_truth(h), fit), community_roles(h, fit), recommend_method(web),
  match_communities(list(one = fit, other = fit)), community_overlap(model),
  compare_methods(web, restarts = 1), test_modularity(h, draws = 1),
  consensus_communities(h, runs = 2, method = "leiden"), scan_resolution(h, c(0.5, 2), runs = 1)
)

# These run on the plain shape alone. They make their own network, or take no long hyperedges, or
# have a result that grows as the square of one.
on_plain <- alist(
  as_hypergraph(categories, categorical = TRUE), find_communities(h, attributes = categories),
  find_communities(table), scan_classes(table, 1:2), predict(classes, categories),
  simulate(classes), predict(blocks, top = 100), simulate(blocks),
  clique_reduction(h), project_bipartite(web), find_communities(h, "hmll"),
  hypergraph_modularity(h, fit, objective_symmetric(fit)),
  sample_hsbm(n, 2, c(0.5, 0.5), 12 / n, 4 / n), sample_dchsbm(n, 4 * n, 10, 2:4, 0.7),
  sample_habcd(n, power_law(2.5, 3, 50), power_law(1.5, 50, 500), 0.3, c(0, 0.6, 0.4)),
  sample_planted_bipartite(n, n, 10, poisson_law(5), poisson_law(5), 0.2),
  hsbm_parameters(n, 2:3, c(0.5, 0.5), c(4, 2) * n, 1.7),
  dchsbm_parameters(n, 2:3, 3, c(4, 2) * n, 1.7),
  sample_scenario(scenario), run_benchmark(scenario, "leiden", replicates = 1),
  read_checkpoint(checkpoint)
)

without_input <- c("hypergraph_scenarios", "bipartite_scenarios")

# Each gives a hypergraph with ten communities on `n` nodes.
shapes <- list(
  plain = function(n) sample_dchsbm(n, 4 * n, 10, 2:4, 0.7),
  "wide hyperedges" = function(n) {
    h <- sample_dchsbm(n, 3 * n, 10, 2:4, 0.7)
    with_edges(h, c(as.list(h), lapply(n / c(2, 2, 4, 4, 8, 8), sample, x = h$nodes)))
  },
  hubs = function(n) {
    h <- sample_dchsbm(n, 3 * n, 10, 2:4, 0.7)
    hubs <- sample(h$nodes[1:20], 3 * n, replace = TRUE, prob = 1 / (1:20))
    with_edges(h, Map(union, as.list(h), hubs))
  }
)

#' A hypergraph's nodes and planted communities, with other hyperedges
#'
#' @param h A hypergraph.
#' @param edges List.
with_edges <- function(h, edges) {
  changed <- as_hypergraph(unname(edges), nodes = h$nodes)
  changed$truth <- h$truth
  changed
}

#' The objects that the calls use
#'
#' @param n Count of nodes.
#' @param shape Function from `shapes`.
inputs_of <- function(n, shape) {
  h <- shape(n)
  web <- as_bipartite_network(as_incidence(h))
  scenario <- subset(hypergraph_scenarios(), family == "A-habcd")[1L, ]
  checkpoint <- tempfile()
  run_benchmark(scenario, "leiden", replicates = n / 1000, checkpoint = checkpoint)
  scenario$n <- n
  # Two classes, which answer from different parts of the alphabet.
  categories <- data.frame(matrix(letters[sample(5, 8 * n, TRUE) + c(0, 2)], n))
  table <- as_hypergraph(categories, categorical = TRUE)
  list(
    table = table, classes = find_communities(table), blocks = find_communities(web, "blockmodel"),
    n = n, h = h, web = web, fit = find_communities(h, "leiden"), web_fit = find_communities(web),
    model = find_communities(h), categories = categories,
    edges = lapply(as.list(h), function(edge) paste0("node", edge)),
    memberships = as.data.frame(h)[1:2], links = as.data.frame(web)[1:2], scenario = scenario,
    checkpoint = checkpoint, hypergraph_file = tempfile(fileext = ".json"),
    web_file = tempfile(fileext = ".mtx")
  )
}

#' A call's processor time, less that of collecting garbage, which depends on the calls before it
#'
#' @param call A call.
#' @param inputs List from `inputs_of()`.
cpu_seconds <- function(call, inputs) {
  clock <- function() sum(proc.time()[1:2] - gc.time()[1:2])
  start <- clock()
  suppressMessages(eval(call, inputs))
  clock() - start
}

rows <- lapply(names(shapes), function(shape) {
  inputs <- lapply(c(3000, 30000), inputs_of, shapes[[shape]])
  do.call(rbind, lapply(c(on_networks, if (shape == "plain") on_plain), function(call) {
    cpu_seconds(call, inputs[[1]]) # loads what the call needs
    times <- vapply(inputs, cpu_seconds, 0, call = call)
    # Below this floor, a ratio would measure the clock.
    growth <- times[2] / max(times[1], 0.01)
    measures <- paste0(shape, c(": seconds", ": growth"))
    figure(deparse1(call), measures, c(times[2], growth), at_most = c(NA, 20))
  }))
})

functions <- Filter(function(name) is.function(get(name)), getNamespaceExports("hypercomm"))
called <- unlist(lapply(c(on_networks, on_plain), all.names))
left_out <- setdiff(functions, c(called, without_input))
if (length(left_out) > 0L) message("No growth figure for ", toString(left_out))
rbind(do.call(rbind, rows), figure("all", "exports left out", length(left_out), at_most = 0))
