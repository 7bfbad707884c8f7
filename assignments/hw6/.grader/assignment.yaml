# Written by `grader build`. Changing this copy changes no grade.
title: Regression and generative models
questions:
  clean:
    file: regression.py
    defines: [clean]
    public: {keeps_the_index: 0.5, leaves_the_frame: 0.5, clean_numbers: 1.0, clean_text: 1.0,
      clean_missing_text: 1/2}
    hidden: {keeps_the_index: 1.0, leaves_the_frame: 1.0, clean_numbers: 2.0, clean_text: 2.0,
      clean_missing_text: 1/2}
    parts:
      numbers:
        points: [1.0, 2.0]
        inputs: '...'
        compare: in any order
        title: A missing number becomes its column's median.
        hint: Take the median of the values that are there, one column at a time.
      text:
        points: [1.0, 2.0]
        inputs: '...'
        compare: in any order
        title: A text column becomes one 0/1 column `name=value` for each of its values.
    corners:
      missing_text: {points: 1.0, cases: '...', of: clean_text, title: A missing text
          gives all zeros., hint: 'It gets no column of its own, and is not replaced
          by another value.'}
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  class_means:
    file: regression.py
    defines: [class_means]
    public: {class_means_answers: 1.5}
    hidden: {class_means_answers: 3.5}
    parts:
      answers:
        points: [1.5, 3.5]
        inputs: '...'
        compare: in any order
        title: Each value of the label gets a row, with the mean of each other column.
        hint: The label's column may have any name, and may be in any position.
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  distances:
    file: regression.py
    defines: [pairwise_distances]
    public: {distances_answers: 2.0, distances_equal_rows: 1/2}
    hidden: {distances_answers: 4.0, distances_equal_rows: 1/2}
    parts:
      answers:
        points: [2.0, 4.0]
        inputs: '...'
        compare: within 1e-5
        title: Entry (i, j) is the Euclidean distance from row i of A to row j of
          B.
    corners:
      equal_rows: {points: 1.0, cases: '...', of: distances_answers, title: 'Equal
          rows are at distance 0, never NaN.', hint: 'Rounding can leave a sum of
          squares just below zero. What does the square root make of that?'}
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
      loops: true
  knn:
    file: regression.py
    defines: [KNNClassifier]
    uses: [distances]
    public: {nearest_row: 1.0, majority_vote: 1.0, several_labels: 0.5, knn_returns_itself: 0.25,
      knn_forgets: 0.25, knn_tie: 1/2}
    hidden: {nearest_row: 2.0, majority_vote: 2.5, several_labels: 1.0, knn_returns_itself: 0.25,
      knn_forgets: 0.25, knn_tie: 1/2}
    corners:
      tie: {points: 1.0, cases: '...', of: majority_vote, title: A tied vote goes
          to one of the tied labels.}
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  linear_regression:
    file: regression.py
    defines: [LinearRegression]
    public: {linear_returns_itself: 0.25, linear_forgets: 0.25, linear_regression_slopes: 0.5,
      linear_regression_intercept: 0.5, linear_regression_predictions: 0.5, linear_regression_penalised_slopes: 0.5,
      linear_regression_penalised_intercept: 0.5}
    hidden: {linear_returns_itself: 0.25, linear_forgets: 0.25, linear_regression_slopes: 1.5,
      linear_regression_intercept: 1.0, linear_regression_predictions: 1.5, linear_regression_penalised_slopes: 1.5,
      linear_regression_penalised_intercept: 1.0}
    parts:
      slopes:
        points: [0.5, 1.5]
        inputs: '...'
        call: model = LinearRegression(); model.fit(X, y); model.coef_
        compare: within 1e-4
        title: With no penalty, `coef_` gives the least squared error.
      intercept:
        points: [0.5, 1.0]
        inputs: '...'
        call: model = LinearRegression(); model.fit(X, y); model.intercept_
        compare: within 1e-4
        title: With no penalty, `intercept_` gives the least squared error.
      predictions:
        points: [0.5, 1.5]
        inputs: '...'
        call: model = LinearRegression(); model.fit(X, y); model.predict(Z)
        compare: within 1e-4
        title: '`predict` gives X w + b for new rows.'
      penalised_slopes:
        points: [0.5, 1.5]
        inputs: '...'
        call: model = LinearRegression(l2); model.fit(X, y); model.coef_
        compare: within 1e-4
        title: With a penalty, `coef_` minimises the sum of squared errors plus l2
          times the squared length of w.
      penalised_intercept:
        points: [0.5, 1.0]
        inputs: '...'
        call: model = LinearRegression(l2); model.fit(X, y); model.intercept_
        compare: within 1e-4
        title: The penalty does not apply to `intercept_`.
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  logistic_loss:
    file: regression.py
    defines: [logistic_loss]
    public: {mean_loss: 1.0, weight_gradient: 1.0, bias_gradient: 0.5, logistic_loss_large_scores: 0.5}
    hidden: {mean_loss: 2.0, weight_gradient: 2.0, bias_gradient: 1.0, logistic_loss_large_scores: 1.0}
    corners:
      large_scores:
        points: [0.5, 1.0]
        cases: '...'
        of: loss_and_gradients
        title: "The loss and its gradients are right for scores as large as \xB11000."
        hint: A probability of 1e-400 rounds to 0, but its logarithm is an ordinary
          number. See np.logaddexp.
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  logistic_regression:
    file: regression.py
    defines: [LogisticRegression]
    uses: [logistic_loss]
    public: {probabilities: 0.5, logistic_returns_itself: 0.25, logistic_forgets: 0.25,
      logistic_regression_first_step: 0.5, logistic_regression_weights: 0.75, logistic_regression_bias: 0.5}
    hidden: {probabilities: 1.5, logistic_returns_itself: 0.25, logistic_forgets: 0.25,
      logistic_regression_first_step: 0.5, logistic_regression_weights: 1.75, logistic_regression_bias: 1.0}
    parts:
      first_step:
        points: [0.5, 0.5]
        inputs: '...'
        call: model = LogisticRegression(rate, 1); model.fit(X, y); model.coef_
        compare: within 1e-5
        title: The first step goes from zero, against the gradient of the first row's
          loss.
      weights:
        points: [0.75, 1.75]
        inputs: '...'
        call: model = LogisticRegression(rate, epochs); model.fit(X, y); model.coef_
        compare: within 1e-5
        title: '`coef_` is right after one step for each row, in order, `epochs` times.'
        hint: Work out both gradients before you change either w or b.
      bias:
        points: [0.5, 1.0]
        inputs: '...'
        call: model = LogisticRegression(rate, epochs); model.fit(X, y); model.intercept_
        compare: within 1e-5
        title: '`intercept_` is right after those steps.'
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  naive_bayes:
    file: regression.py
    defines: [NaiveBayes]
    public: {bayes_returns_itself: 0.25, bayes_forgets: 0.25, naive_bayes_classes: 0.5,
      naive_bayes_likelihood: 1.0, naive_bayes_prior: 0.5, naive_bayes_smoothing: 0.5,
      naive_bayes_many_features: 0.5}
    hidden: {bayes_returns_itself: 0.25, bayes_forgets: 0.25, naive_bayes_classes: 0.5,
      naive_bayes_likelihood: 2.0, naive_bayes_prior: 1.5, naive_bayes_smoothing: 1.0,
      naive_bayes_many_features: 1.0}
    parts:
      classes:
        points: [0.5, 0.5]
        inputs: '...'
        call: model = NaiveBayes(); model.fit(X, y); model.classes_
        title: '`classes_` holds each label once, sorted.'
      likelihood:
        points: [1.0, 2.0]
        inputs: '...'
        call: model = NaiveBayes(); model.fit(X, y); model.predict_log_proba(Z)
        compare: within 1e-5
        title: With classes of equal size and the default alpha, the log posterior
          is right.
        hint: A feature that is 0 is evidence too. The probabilities of each row must
          add up to 1.
      prior:
        points: [0.5, 1.5]
        inputs: '...'
        call: model = NaiveBayes(); model.fit(X, y); model.predict_log_proba(Z)
        compare: within 1e-5
        title: The prior is each class's share of the rows.
        hint: The prior is not smoothed.
      smoothing:
        points: [0.5, 1.0]
        inputs: '...'
        call: model = NaiveBayes(alpha); model.fit(X, y); model.predict_log_proba(Z)
        compare: within 1e-5
        title: The probabilities are smoothed with any alpha.
    corners:
      many_features:
        points: [0.5, 1.0]
        cases: '...'
        of: naive_bayes_likelihood
        title: The log posterior is right with 3,000 features.
        hint: A product of 3,000 probabilities rounds to 0. Add logarithms, and normalise
          without leaving them.
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  sampling:
    file: regression.py
    defines: [NaiveBayes]
    public: {feature_frequencies: 0.5, independent_features: 0.5, smoothed_draws: 0.5}
    hidden: {feature_frequencies: 1.5, independent_features: 1.0, smoothed_draws: 1.0}
    forbidden:
      functions: [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble,
        sklearn.feature_extraction, sklearn.impute, sklearn.kernel_ridge, sklearn.linear_model,
        sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors, sklearn.neural_network,
        sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
  model_selection:
    file: regression.py
    defines: [validation_errors]
    uses: [distances, knn]
    public: {error_rates: 1.0}
    hidden: {error_rates: 3.0}
    forbidden: {}
  discussion:
    file: regression.py
    manual:
      prompt: Plot the validation error against k, and explain the plot in a paragraph.
      points: 6.0
      rubric: {'The plot shows the validation error against k, with labelled axes': 2.0,
        The choice of k follows from the plot: 1.0, The text explains the error for a very small and for a very large k: 2.0,
        The text says why the lowest validation error is optimistic: 1.0}
    limits: {call_seconds: 10.0}
    forbidden: {}
  contest:
    file: predictions.csv
    uses: [distances, knn, linear_regression, logistic_loss, logistic_regression,
      naive_bayes]
    public: {accuracy: 0.0}
    hidden: {accuracy: 8.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      training_error: {prompt: 'No two training rows are equal. What is the error
          rate of 1-nearest neighbour on those same rows?', kind: number, points: 1.0}
      ridge_slope: {prompt: 'Fit LinearRegression(l2=2) to x = -1, 1 with y = 2, 4.
          What is w?', kind: number, points: 2.0}
      first_loss: {prompt: 'What is the logistic loss at w = 0 and b = 0, on any data?',
        kind: number, points: 2.0, tolerance: 0.005}
      smoothed_chance: {prompt: 'A feature is 0 in all 6 rows of a class. With alpha
          = 1, what is its probability of being 1 in that class?', kind: number, points: 2.0}
      generative:
        prompt: Which of these models learns how the features are distributed?
        kind: choice
        points: 1.0
        choices: [linear regression, logistic regression, naive Bayes]
    forbidden: {}
limits: {call_seconds: 3.0, question_seconds: 20.0, memory_mb: 1000, statement_seconds: 20.0}
provided:
  regression.py: [KNNClassifier.__init__, LinearRegression.__init__, LogisticRegression.__init__,
    NaiveBayes.__init__]
libraries: [pandas, scipy, sklearn]
notebook: regression.py
