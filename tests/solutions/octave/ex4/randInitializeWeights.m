function W = randInitializeWeights(L_in, L_out)
W = 0.12 * (2 * rand(L_out, 1 + L_in) - 1);
end
