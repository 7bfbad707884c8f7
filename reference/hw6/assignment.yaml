title: Regression and generative models
notebook: regression.py
libraries: [pandas, scipy, sklearn]
limits: {call_seconds: 3, question_seconds: 20, memory_mb: 1000, statement_seconds: 20}
provided:
  regression.py: [KNNClassifier.__init__, LinearRegression.__init__, LogisticRegression.__init__, NaiveBayes.__init__]
questions:
  clean:
    file: regression.py
    forbidden: &by_hand
      functions: &estimators
        [sklearn.cluster, sklearn.discriminant_analysis, sklearn.ensemble, sklearn.feature_extraction, sklearn.impute,
         sklearn.kernel_ridge, sklearn.linear_model, sklearn.metrics.pairwise, sklearn.naive_bayes, sklearn.neighbors,
         sklearn.neural_network, sklearn.preprocessing, sklearn.svm, sklearn.tree, scipy.spatial]
    public: {keeps_the_index: 0.5, leaves_the_frame: 0.5}
    hidden: {keeps_the_index: 1, leaves_the_frame: 1}
    parts:
      numbers:
        inputs: numeric_frames
        points: [1, 2]
        compare: in any order
        title: A missing number becomes its column's median.
        hint: Take the median of the values that are there, one column at a time.
      text:
        inputs: mixed_frames
        points: [1, 2]
        compare: in any order
        title: A text column becomes one 0/1 column `name=value` for each of its values.
    corners:
      missing_text:
        of: text
        cases: frames_missing_text
        points: 1
        title: A missing text gives all zeros.
        hint: It gets no column of its own, and is not replaced by another value.
  class_means:
    forbidden: *by_hand
    inputs: labelled_frames
    points: [1.5, 3.5]
    compare: in any order
    title: Each value of the label gets a row, with the mean of each other column.
    hint: The label's column may have any name, and may be in any position.
  distances:
    defines: [pairwise_distances]
    forbidden: {functions: *estimators, loops: true}
    inputs: point_sets
    points: [2, 4]
    compare: within 1e-5
    title: Entry (i, j) is the Euclidean distance from row i of A to row j of B.
    corners:
      equal_rows:
        cases: overlapping_sets
        points: 1
        title: Equal rows are at distance 0, never NaN.
        hint: Rounding can leave a sum of squares just below zero. What does the square root make of that?
  knn:
    defines: [KNNClassifier]
    uses: [distances]
    forbidden: *by_hand
    public: {nearest_row: 1, majority_vote: 1, several_labels: 0.5, knn_returns_itself: 0.25, knn_forgets: 0.25}
    hidden: {nearest_row: 2, majority_vote: 2.5, several_labels: 1, knn_returns_itself: 0.25, knn_forgets: 0.25}
    corners:
      tie: {of: majority_vote, cases: tied_votes, points: 1, title: A tied vote goes to one of the tied labels.}
  linear_regression:
    defines: [LinearRegression]
    forbidden: *by_hand
    parts:
      slopes:
        inputs: plain_regressions
        call: model = LinearRegression(); model.fit(X, y); model.coef_
        points: [0.5, 1.5]
        compare: &close within 1e-4
        title: With no penalty, `coef_` gives the least squared error.
      intercept:
        inputs: plain_regressions
        call: model = LinearRegression(); model.fit(X, y); model.intercept_
        points: [0.5, 1]
        compare: *close
        title: With no penalty, `intercept_` gives the least squared error.
      predictions:
        inputs: plain_regressions
        call: model = LinearRegression(); model.fit(X, y); model.predict(Z)
        points: [0.5, 1.5]
        compare: *close
        title: "`predict` gives X w + b for new rows."
      penalised_slopes:
        inputs: ridge_regressions
        call: model = LinearRegression(l2); model.fit(X, y); model.coef_
        points: [0.5, 1.5]
        compare: *close
        title: With a penalty, `coef_` minimises the sum of squared errors plus l2 times the squared length of w.
      penalised_intercept:
        inputs: ridge_regressions
        call: model = LinearRegression(l2); model.fit(X, y); model.intercept_
        points: [0.5, 1]
        compare: *close
        title: The penalty does not apply to `intercept_`.
    public: {linear_returns_itself: 0.25, linear_forgets: 0.25}
    hidden: {linear_returns_itself: 0.25, linear_forgets: 0.25}
  logistic_loss:
    forbidden: *by_hand
    public: {mean_loss: 1, weight_gradient: 1, bias_gradient: 0.5}
    hidden: {mean_loss: 2, weight_gradient: 2, bias_gradient: 1}
    corners:
      large_scores:
        of: loss_and_gradients
        cases: extreme_scores
        points: [0.5, 1]
        title: The loss and its gradients are right for scores as large as ±1000.
        hint: A probability of 1e-400 rounds to 0, but its logarithm is an ordinary number. See np.logaddexp.
  logistic_regression:
    defines: [LogisticRegression]
    uses: [logistic_loss]
    forbidden: *by_hand
    parts:
      first_step:
        inputs: single_steps
        call: model = LogisticRegression(rate, 1); model.fit(X, y); model.coef_
        points: [0.5, 0.5]
        compare: &precise within 1e-5
        title: The first step goes from zero, against the gradient of the first row's loss.
      weights:
        inputs: descents
        call: model = LogisticRegression(rate, epochs); model.fit(X, y); model.coef_
        points: [0.75, 1.75]
        compare: *precise
        title: "`coef_` is right after one step for each row, in order, `epochs` times."
        hint: Work out both gradients before you change either w or b.
      bias:
        inputs: descents
        call: model = LogisticRegression(rate, epochs); model.fit(X, y); model.intercept_
        points: [0.5, 1]
        compare: *precise
        title: "`intercept_` is right after those steps."
    public: {probabilities: 0.5, logistic_returns_itself: 0.25, logistic_forgets: 0.25}
    hidden: {probabilities: 1.5, logistic_returns_itself: 0.25, logistic_forgets: 0.25}
  naive_bayes:
    defines: [NaiveBayes]
    forbidden: *by_hand
    parts:
      classes:
        inputs: unequal_classes
        call: model = NaiveBayes(); model.fit(X, y); model.classes_
        points: [0.5, 0.5]
        title: "`classes_` holds each label once, sorted."
      likelihood:
        inputs: equal_classes
        call: model = NaiveBayes(); model.fit(X, y); model.predict_log_proba(Z)
        points: [1, 2]
        compare: *precise
        title: With classes of equal size and the default alpha, the log posterior is right.
        hint: A feature that is 0 is evidence too. The probabilities of each row must add up to 1.
      prior:
        inputs: unequal_classes
        call: model = NaiveBayes(); model.fit(X, y); model.predict_log_proba(Z)
        points: [0.5, 1.5]
        compare: *precise
        title: The prior is each class's share of the rows.
        hint: The prior is not smoothed.
      smoothing:
        inputs: equal_classes
        call: model = NaiveBayes(alpha); model.fit(X, y); model.predict_log_proba(Z)
        points: [0.5, 1]
        compare: *precise
        title: The probabilities are smoothed with any alpha.
    public: {bayes_returns_itself: 0.25, bayes_forgets: 0.25}
    hidden: {bayes_returns_itself: 0.25, bayes_forgets: 0.25}
    corners:
      many_features:
        of: likelihood
        cases: wide_classes
        points: [0.5, 1]
        title: The log posterior is right with 3,000 features.
        hint: A product of 3,000 probabilities rounds to 0. Add logarithms, and normalise without leaving them.
  sampling:
    defines: [NaiveBayes]
    forbidden: *by_hand
    public: {feature_frequencies: 0.5, independent_features: 0.5, smoothed_draws: 0.5}
    hidden: {feature_frequencies: 1.5, independent_features: 1, smoothed_draws: 1}
  model_selection:
    defines: [validation_errors]
    uses: [distances, knn]
    public: {error_rates: 1}
    hidden: {error_rates: 3}
  discussion:
    limits: {call_seconds: 10}
    manual:
      prompt: Plot the validation error against k, and explain the plot in a paragraph.
      points: 6
      rubric:
        The plot shows the validation error against k, with labelled axes: 2
        The choice of k follows from the plot: 1
        The text explains the error for a very small and for a very large k: 2
        The text says why the lowest validation error is optimistic: 1
  contest:
    file: predictions.csv
    uses: [distances, knn, linear_regression, logistic_loss, logistic_regression, naive_bayes]
    public: {accuracy: 0}
    hidden: {accuracy: 8}
  written:
    file: answers.yaml
    asks:
      training_error:
        prompt: "No two training rows are equal. What is the error rate of 1-nearest neighbour on those same rows?"
        kind: number
        points: 1
      ridge_slope:
        prompt: "Fit LinearRegression(l2=2) to x = -1, 1 with y = 2, 4. What is w?"
        kind: number
        points: 2
      first_loss:
        prompt: "What is the logistic loss at w = 0 and b = 0, on any data?"
        kind: number
        tolerance: 0.005
        points: 2
      smoothed_chance:
        prompt: "A feature is 0 in all 6 rows of a class. With alpha = 1, what is its probability of being 1 in that class?"
        kind: number
        points: 2
      generative:
        prompt: "Which of these models learns how the features are distributed?"
        kind: choice
        choices: [linear regression, logistic regression, naive Bayes]
        points: 1
