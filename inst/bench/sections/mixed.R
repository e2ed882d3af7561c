# Mixed membership and validation: planted overlap, prediction on real data, and time.

cpu <- function(code) sum(system.time(code)[1:2])

#' A hypergraph whose nodes have one, two or three communities with the given chances
#'
#' @param n,k,m Counts of nodes, communities and hyperedges.
#' @param chances Three numbers.
#' @param background Number. The share of hyperedges that ignore the communities.
planted <- function(n, k, m, chances, background = 0.15) {
  node <- rep(seq_len(n), sample(3, n, TRUE, chances))
  truth <- Matrix::sparseMatrix(node, sample(k, length(node), TRUE), dims = c(n, k))
  activity <- stats::rlnorm(n, 0, 0.5)
  odds <- Matrix::summary(cbind(activity / Matrix::rowSums(truth) * truth, activity))
  edge <- rep(seq_len(m), sample(2:5, m, TRUE))
  type <- sample(k + 1, m, TRUE, c(rep((1 - background) / k, k), background))[edge]
  pins <- integer(length(edge))
  pins[order(type)] <- unlist(Map(function(own, count) {
    own$i[sample.int(nrow(own), count, TRUE, own$x)]
  }, split(odds, odds$j), tabulate(type, k + 1)))
  h <- suppressMessages(as_hypergraph(data.frame(pins, edge), nodes = seq_len(n)))
  list(h = h, truth = truth)
}

recovery_figures <- function() {
  found <- vapply(rep(c(3, 4, 6, 10, 20, 50), 10), function(k) {
    n <- max(800, 60 * k)
    several <- stats::runif(2, c(0.15, 0.05), c(0.5, 0.25))
    one <- planted(n, k, sample(6:12, 1) * n, c(1 - sum(several), several), stats::runif(1, 0, 0.3))
    fit <- find_communities(one$h, "mixed")
    shares <- as.matrix(fit$shares)
    truth <- as.matrix(one$truth)
    has <- shares[, apply(stats::cor(shares, truth), 2, which.max)] > 0.2
    c(2 * sum(has & truth) / (sum(has) + sum(truth)), fit$k == k)
  }, numeric(2))
  figure("60 planted overlaps, 3 to 50 communities", c("F1", "share with the right k"),
         rowMeans(found), at_least = c(0.95, 0.9))
}

ari_lost <- function(h) {
  ari <- function(method) {
    set.seed(2)
    compare_partitions(ground_truth(h), find_communities(h, method))$ari
  }
  ari("blockmodel") - ari("mixed")
}

plain_figures <- function() {
  cells <- hypergraph_scenarios()
  cells <- cells[cells$n %in% c(200, 500), ]
  lost <- vapply(seq_len(nrow(cells)), function(row) {
    vapply(1:3, function(seed) ari_lost(sample_scenario(cells[row, ], 100 * row + seed)), 0)
  }, numeric(3))
  real <- c("workplace", "highschool", "primaryschool", "football")
  real <- sapply(real, function(name) function() reference_hypergraph(name))
  rbind(
    figure("the study's scenarios, without overlap",
           paste("ARI below the blockmodel's,", c("mean", "worst scenario")),
           c(mean(lost), max(colMeans(lost))), at_most = 0.01),
    for_cases(real, function(case, h) figure(case, "ARI below the blockmodel's", ari_lost(h)))
  )
}

prediction_figures <- function() {
  peers <- reference_file("reference", "prediction.csv")
  if (is.null(peers)) {
    return(NULL)
  }
  peers <- utils::read.csv(peers)
  peers <- peers[peers$method == "hy_mmsbm", ]
  do.call(rbind, lapply(c("uniform", "swap"), function(partner) {
    auc <- vapply(peers$dataset, function(name) {
      read <- function(part) {
        file <- reference_file("data", "prediction", paste0(name, "_", part, ".txt.gz"))
        suppressMessages(read_hypergraph(file))
      }
      vapply(c("mixed", "blockmodel"), function(method) {
        fit <- find_communities(read("train"), method)
        rate <- function(part) predict(fit, read(part))$log_rate
        mean(sign(rate("test") - rate(partner)) + 1) / 2
      }, 0)
    }, numeric(2))
    means <- c(rowMeans(auc), "Hy-MMSBM" = mean(peers[[paste0("auc_", partner)]]))
    measure <- paste("AUC against", partner, "partners")
    rbind(
      figure(peers$dataset, paste(measure, "less the blockmodel's"), auc[1, ] - auc[2, ]),
      figure("five data sets", paste0(measure, ": ", names(means)), means,
             at_least = c(max(means[-1]), NA, NA))
    )
  }))
}

# A fifth of the baskets is set aside, and each of their items is hidden in turn.
grocery_figures <- function() {
  file <- reference_file("data", "unlabelled", "groceries_he.txt.gz")
  if (is.null(file)) {
    return(NULL)
  }
  h <- suppressMessages(read_hypergraph(file))
  baskets <- Filter(function(basket) length(basket) > 1, as.list(h))
  aside <- seq_along(baskets) %% 5 == 0
  train <- as_hypergraph(baskets[!aside], nodes = h$nodes)
  k <- summary(validate_communities(train, "mixed", k = c(2, 4, 8, 16, 32)))$k[[1]]
  hidden <- unlist(baskets[aside], use.names = FALSE)
  rest <- Map(setdiff, rep(baskets[aside], lengths(baskets[aside])), hidden)
  rest <- as_hypergraph(unname(rest), nodes = h$nodes)
  weight <- 1 / rep(lengths(baskets[aside]), lengths(baskets[aside]))
  offers <- predict(find_communities(train, "mixed", k = k), rest, type = "completion")
  ours <- sum(weight[offers$hyperedge[offers$node == hidden[offers$hyperedge]]]) / sum(weight)
  meetings <- as.matrix(Matrix::tcrossprod(as_incidence(train)))
  present <- t(as.matrix(as_incidence(rest)))
  hits <- function(scores) {
    scores[present > 0] <- -Inf
    own <- scores[cbind(seq_along(hidden), match(hidden, h$nodes))]
    stats::weighted.mean(rowSums(scores > own) < 10, weight)
  }
  plain <- c(hits(present %*% meetings), hits(outer(weight, diag(meetings))))
  measures <- paste("missing item among ten:", c("mixed", "co-occurrence", "popularity"))
  figure("groceries", c("k chosen", measures), c(k, ours, plain),
         at_least = c(NA, plain[1], NA, NA))
}

time_figures <- function() {
  cases <- expand.grid(n = c(1e4, 1e5, 1e6), overlap = c(0, 0.35))
  do.call(rbind, Map(function(n, overlap) {
    h <- planted(n, 50, 4 * n, c(1 - overlap, 0.7 * overlap, 0.3 * overlap))$h
    times <- c(cpu(find_communities(h, "mixed")), cpu(find_communities(h)))
    figure(sprintf("%d nodes, %d%% in several communities", n, round(100 * overlap)),
           c("seconds", "time over the blockmodel's"), times[1] / c(1, times[2]),
           at_most = c(NA, 2))
  }, cases$n, cases$overlap))
}

rbind(recovery_figures(), plain_figures(), prediction_figures(), grocery_figures(), time_figures())
