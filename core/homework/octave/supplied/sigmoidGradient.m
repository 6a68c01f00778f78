function slope = sigmoidGradient(z)
  g = 1 ./ (1 + exp(-z));
  slope = g .* (1 - g);
end
