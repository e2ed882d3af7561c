test_that("the likelihoods, criteria and profiles are poLCA's", {
  skip_if_not_installed("poLCA")
  data_of <- function(name) get(utils::data(list = name, package = "poLCA", envir = environment()))
  published <- list(
    gss82 = c(-2872.230, -2783.268, -2754.545), values = c(-543.650, -504.468, -503.301),
    carcinoma = c(-524.465, -317.257, -293.705), cheating = c(-467.438, -440.027, -436.236),
    election = c(-23782.306, -22127.913, -21311.553)
  )
  for (name in names(published)) {
    table <- utils::head(data_of(name), c(NA, switch(name, cheating = 4, 12)))
    h <- as_hypergraph(table, categorical = TRUE)
    expect_lt(max(abs(scan_classes(h, 1:3)$log_likelihood - published[[name]])), 0.05)
    expect_true(find_communities(h)$supported)
  }
  set.seed(1)
  table <- data_of("gss82")
  table$PURPOSE[sample(1202, 100)] <- NA
  theirs <- poLCA::poLCA(cbind(PURPOSE, ACCURACY, UNDERSTA, COOPERAT) ~ 1, table, 2, na.rm = FALSE,
                         nrep = 3, verbose = FALSE, calc.se = FALSE)
  fit <- classes_of(table, k = 2)
  expect_equal(c(AIC(fit), BIC(fit), nobs(fit)), c(theirs$aic, theirs$bic, 1202), tolerance = 1e-5)
  profiles <- t(do.call(cbind, theirs$probs))[, order(-theirs$P)]
  expect_lt(max(abs(fit$profiles$probability - profiles)), 0.02)
  expect_lt(max(abs(coef(fit, complete = TRUE)$estimate[1:2] - sort(theirs$P, TRUE))), 0.01)
})

test_that("the evidence is that of a sum over all partitions", {
  set.seed(2)
  table <- survey(rep(1:2, 6), 8, c(0.05, 0.95))
  fit <- classes_of(table, k = 2)
  said <- as.matrix(table) == "b"
  labels <- cbind(0, as.matrix(expand.grid(rep(list(0:1), 11))))
  strengths <- 1 / fit$model$strengths - 1
  centre <- mean(c(log(strengths), 1.5))
  grid <- seq(-5, 5, 0.1)
  # One variable's log Bayes factor under each partition, as the vignette defines it.
  factor_of <- function(yes) {
    terms <- vapply(exp(centre + grid), function(strength) {
      prior <- strength * c(mean(yes), mean(!yes))
      class <- function(members) {
        lbeta(prior[1] + members %*% yes, prior[2] + members %*% !yes) - lbeta(prior[1], prior[2])
      }
      sizes <- cbind(rowSums(labels), rowSums(1 - labels))
      class(labels) + class(1 - labels) +
        log(12 / rowSums(sizes / (1 + sizes / (strength + 1)))) / 2
    }, numeric(nrow(labels)))
    log(exp(terms) %*% stats::dnorm(grid) * 0.1) - sum(stats::dbinom(yes, 1, mean(yes), TRUE))
  }
  joint <- rowSums(apply(said, 2, factor_of)) + lbeta(1 + rowSums(labels), 13 - rowSums(labels))
  expect_lt(abs(evidence_of(fit) - log_sum(joint) + (centre - 1.5)^2 / 2), 0.5)
  expect_equal(ari_of(labels[which.max(joint), ], fit$membership), 1)
})

test_that("missing answers and independent variables are no classes", {
  set.seed(3)
  answers <- as.data.frame(matrix(sample(3, 3600, TRUE), 300))
  answers[1:150, 1:4] <- answers[151:300, 5:8] <- NA
  fit <- classes_of(answers)
  expect_identical(list(fit$supported, fit$algorithm), list(FALSE, "leiden"))
  expect_false(classes_of(answers, k = 12)$supported)
  counts <- lapply(answers, table)
  shares <- unname(unlist(lapply(counts, proportions)))
  expect_equal(c(logLik(fit, REML = FALSE)), sum(unlist(counts) * log(shares)))
  expect_equal(fit$profiles$probability, shares)
  expect_identical(predict(fit, answers[1:2, ])$confidence, c(NA_real_, NA))
  expect_match(printed(summary(fit)), "too few.* all V1: 1")
  answered <- function(h) rowsum(t(dense(h)), h$variables)
  expect_identical(answered(simulate(fit)[[1]]), answered(fit$network))
  expect_s3_class(autoplot(fit, type = "profiles"), "ggplot")
})

test_that("classes have profiles, and place new respondents by Bayes's rule", {
  set.seed(4)
  truth <- rep(1:2, c(250, 150))
  answers <- survey(truth)
  fit <- classes_of(answers)
  expect_gt(ari_of(truth, fit$membership), 0.9)
  chances <- c(rep(c(0.85, 0.15), 10), rep(c(0.15, 0.85), 10))
  expect_lt(max(abs(fit$profiles$probability - chances)), 0.11)
  expect_identical(predict(fit)$community, unname(fit$membership))
  new <- data.frame(other = 1, answers[c(1, 400), 10:1])
  new[1, 3:11] <- NA
  new[1, "V10"] <- "b"
  odds <- subset(fit$profiles, variable == "V10" & value == "b")$probability * tidy(fit)$share
  placed <- predict(fit, new, type = "nodes")
  expect_identical(placed$node, c("1", "400"))
  expect_equal(placed$confidence, c(max(odds) / sum(odds), fit$confidence[[400]]))
  new[1, "V1"] <- "{c}"
  expect_message(expect_identical(predict(fit, new), placed), "V1=\\{c\\}")
  expect_identical(nrow(predict(fit, answers[0, ])), 0L)
  expect_identical(predict(fit, replace(new[1, ], TRUE, NA))$community, 1L)
  expect_cause(predict(fit, answers[-2]), "lacks \"V2\"")
  expect_cause(predict(fit, 1:3), "data frame")

  expect_identical(summary(fit)$profiles, fit$profiles)
  expect_match(printed(summary(fit)), "V10: b .*BIC")
  expect_no_match(printed(summary(fit)), "Hyperedges")
  bars <- ggplot2::layer_data(autoplot(fit, type = "profiles"))
  expect_equal(bars$xmax - bars$xmin, fit$profiles$probability)
  expect_identical(nrow(autoplot(fit, type = "check")$data), 80L)
  expect_true(all(community_overlap(fit)$community %in% c(1, 2, NA)))
  again <- simulate(fit, seed = 1)[[1]]
  expect_lt(max(abs(find_communities(again)$profiles$probability - fit$profiles$probability)), 0.12)
})

test_that("counts and table objects stand for their respondents", {
  frame <- as.data.frame(datasets::Titanic)
  h <- as_hypergraph(frame, categorical = TRUE, counts = "Freq")
  expect_identical(as_hypergraph(datasets::Titanic, categorical = TRUE), h)
  expect_identical(as_hypergraph(frame[1:4], categorical = TRUE, counts = frame$Freq), h)
  expect_identical(as_hypergraph(frame[rep(1:32, frame$Freq), 1:4], categorical = TRUE), h)
  scan <- scan_classes(h, 1:3)
  expect_lt(max(abs(scan$log_likelihood - c(-5773.349, -5327.327, -5202.774))), 0.05)
  expect_equal(scan$BIC, log(2201) * c(6, 13, 20) - 2 * scan$log_likelihood)
  labelled <- as_hypergraph(frame, categorical = TRUE, counts = "Freq", labels = "Survived")
  expect_identical(sum(ground_truth(labelled) == "Yes"), 711L)
  expect_cause(as_hypergraph(frame, categorical = TRUE, counts = frame$Freq / 2), "whole numbers")
  expect_cause(as_hypergraph(frame, categorical = TRUE, counts = 1:3), "3 numbers for 32 rows")
  expect_cause(as_hypergraph(frame, categorical = TRUE, counts = rep(1e9, 32)), "limit")
  expect_cause(as_hypergraph(list(1:2), counts = 1), "categorical")
  expect_cause(scan_classes(as_hypergraph(list(1:2))), "categorical")
})

test_that("a table is still a table after HIF, and is none with weights", {
  set.seed(5)
  answers <- survey(rep(1:2, 30), 6)
  answers[1, ] <- NA
  names(answers)[1] <- "a=b"
  h <- as_hypergraph(answers, categorical = TRUE, labels = rep(1:2, 30))
  file <- withr::local_tempfile(fileext = ".json")
  write_hypergraph(h, file)
  expect_identical(read_hypergraph(file), h)
  expect_identical(find_communities(h)$profiles$value[1:2], c("a", "b"))
  expect_null(find_communities(as_hypergraph(h, weights = 1:12))$profiles)
})

test_that("known classes, attributes, starts and threads steer a table's fit", {
  set.seed(6)
  truth <- rep(1:2, 150)
  answers <- survey(truth, 4, c(0.2, 0.8))
  fit <- classes_of(answers)
  expect_identical(classes_of(answers, threads = 2)$posterior, fit$posterior)
  expect_identical(classes_of(answers, restarts = 2, random_start = TRUE)$k, 2L)
  for (start in list(truth, sample(5, 300, TRUE), 1:300)) {
    started <- classes_of(answers, "blockmodel", start = start)
    expect_gt(ari_of(started$membership, fit$membership), 0.95)
  }
  odd <- which(fit$membership != fit$membership[[1]] & truth == 1)[1]
  known <- stats::setNames(c("x", "y", "x"), c(1, 2, odd))
  for (start in list(NULL, 3 - truth)) {
    held <- classes_of(answers, "blockmodel", fixed = known, start = start)
    expect_identical(held$community_names[held$membership[names(known)]], unname(known))
  }
  traits <- data.frame(age = stats::rnorm(300, 4 * truth))
  informed <- classes_of(answers, attributes = traits)
  expect_gt(ari_of(informed$membership, truth), ari_of(fit$membership, truth) + 0.1)
  expect_gt(summary(informed)$attributes$strength, 0.1)
  expect_equal(predict(informed, answers, attributes = traits), predict(informed))
  expect_identical(nrow(predict(informed, answers[1:3, ])), 3L)
})

test_that("any small table gets a valid fit under any k", {
  set.seed(7)
  for (draw in 1:40) {
    rows <- sample(3:9, 1)
    table <- as.data.frame(matrix(sample(c(1:3, NA), rows * sample(4, 1), TRUE), rows))
    table[1:2, 1] <- 1
    k <- sample(rows, 1)
    fit <- classes_of(table, k = k, fixed = if (k > 1 && draw %% 2 == 0) c("1" = 1, "2" = 2))
    expect_setequal(fit$membership, seq_len(k))
    expect_true(all(is.finite(c(fit$evidence$evidence, logLik(fit), fit$profiles$probability))))
    expect_output(print(summary(classes_of(table))))
    expect_length(simulate(fit)[[1]]$pins, sum(!is.na(table)))
  }
})

test_that("held-out answers are predicted from the others", {
  set.seed(8)
  h <- as_hypergraph(survey(rep(1:2, 200)), categorical = TRUE)
  scores <- held_out_table(h, sample(4000, 800))
  # A coin with the chance 0.85 has the entropy 0.42.
  expect_equal(unname(scores[c("with", "without")]) / 800, -c(0.42, log(2)), tolerance = 0.15)
})
