function [x, costs, iterations] = fmincg(f, x, options, varargin)
  % Stands in for the course's minimiser, and is called like it. The method is L-BFGS.
  limit = 100;
  if nargin > 2 && isfield(options, 'MaxIter') && ~isempty(options.MaxIter)
    limit = options.MaxIter;
  end
  [cost, gradient] = f(x, varargin{:});
  [steps, changes, costs] = deal(zeros(numel(x), 0), zeros(numel(x), 0), []);
  while numel(costs) < limit && norm(gradient(:)) > 1e-7
    direction = -times_inverse_curvature(gradient(:), steps, changes);
    for rate = 2 .^ -(0:30)
      step = rate * direction;
      [next_cost, next_gradient] = f(x + reshape(step, size(x)), varargin{:});
      fell = next_cost <= cost + 1e-4 * gradient(:)' * step;
      if fell
        break;
      end
    end
    if ~fell
      break;
    end
    change = next_gradient(:) - gradient(:);
    if step' * change > 0
      steps = [step, steps(:, 1:min(end, 9))];
      changes = [change, changes(:, 1:min(end, 9))];
    end
    [x, cost, gradient] = deal(x + reshape(step, size(x)), next_cost, next_gradient);
    costs(end + 1, 1) = cost;
  end
  iterations = numel(costs);
end

function v = times_inverse_curvature(v, steps, changes)
  % The two-loop recursion, with the newest step first.
  curvatures = dot(steps, changes);
  shares = zeros(1, columns(steps));
  for k = 1:columns(steps)
    shares(k) = steps(:, k)' * v / curvatures(k);
    v -= shares(k) * changes(:, k);
  end
  if ~isempty(steps)
    v *= curvatures(1) / sumsq(changes(:, 1));
  end
  for k = columns(steps):-1:1
    v += (shares(k) - changes(:, k)' * v / curvatures(k)) * steps(:, k);
  end
end
