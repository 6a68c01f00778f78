function [J, grad] = lrCostFunction(theta, X, y, lambda)
  m = rows(X);
  z = X * theta;
  penalised = [0; theta(2:end)];
  losses = max(z, 0) + log1p(exp(-abs(z))) - y .* z;
  J = (sum(losses) + lambda / 2 * sumsq(penalised)) / m;
  grad = (X' * (1 ./ (1 + exp(-z)) - y) + lambda * penalised) / m;
end
