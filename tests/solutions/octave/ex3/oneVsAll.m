function [all_theta] = oneVsAll(X, y, num_labels, lambda)
X = [ones(size(X, 1), 1), X];
settings = optimset('GradObj', 'on', 'MaxIter', 50);
for k = 1:num_labels
  all_theta(k, :) = fmincg(@(t) lrCostFunction(t, X, y == k, lambda), zeros(size(X, 2), 1), settings);
end
end
