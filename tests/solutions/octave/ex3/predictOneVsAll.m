function p = predictOneVsAll(all_theta, X)
[~, p] = max([ones(size(X, 1), 1), X] * all_theta', [], 2);
end
