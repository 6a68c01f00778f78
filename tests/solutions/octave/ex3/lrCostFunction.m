function [J, grad] = lrCostFunction(theta, X, y, lambda)
m = length(y);
h = sigmoid(X * theta);
weights = [0; theta(2:end)];
J = -mean(y .* log(h) + (1 - y) .* log(1 - h)) + lambda / (2 * m) * sum(weights .^ 2);
grad = (X' * (h - y) + lambda * weights) / m;
end
