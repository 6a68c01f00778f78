function [J grad] = nnCostFunction(nn_params, input_layer_size, ...
                                   hidden_layer_size, num_labels, X, y, lambda)
split = hidden_layer_size * (input_layer_size + 1);
Theta1 = reshape(nn_params(1:split), hidden_layer_size, []);
Theta2 = reshape(nn_params(split + 1:end), num_labels, []);
m = size(X, 1);
Y = y == 1:num_labels;
a1 = [ones(m, 1), X];
z2 = a1 * Theta1';
a2 = [ones(m, 1), sigmoid(z2)];
h = sigmoid(a2 * Theta2');
[W1, W2] = deal(Theta1, Theta2);
W1(:, 1) = 0;
W2(:, 1) = 0;
J = -sum(sum(Y .* log(h) + (1 - Y) .* log(1 - h))) / m;
J = J + lambda / (2 * m) * sum([W1(:); W2(:)] .^ 2);
d2 = (h - Y) * Theta2(:, 2:end) .* sigmoidGradient(z2);
grad = [vec(d2' * a1 + lambda * W1); vec((h - Y)' * a2 + lambda * W2)] / m;
end
