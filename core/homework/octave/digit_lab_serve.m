function digit_lab_serve(scratch)
  % Makes one call for each byte on standard input: request.mat in, reply.mat out.
  warning('off', 'all');
  silent_functions(true);  % a missing semicolon in a loop would print for minutes
  folder = '';
  while ~isempty(fread(stdin, 1))
    request = load(fullfile(scratch, 'request.mat'));
    if ~strcmp(folder, request.folder)
      folder = request.folder;
      cd(folder);
      clear('-functions');  % the last folder's sigmoid must not stand in for this one's
    end
    reply = answer(request);
    reply.version = OCTAVE_VERSION;
    cd(folder);
    save('-v6', fullfile(scratch, 'reply.mat'), '-struct', 'reply');
    fputs(stderr, "\ndigit-lab: answered\n");
    fflush(stderr);
  end
end

function reply = answer(request)
  rand('state', request.seed);
  randn('state', request.seed);
  outputs = cell(1, request.output);
  try
    [outputs{:}] = feval(request.name, request.inputs{:});
    reply.value = outputs{end};
    if isnumeric(reply.value) || islogical(reply.value)
      reply.value = full(double(reply.value));
    else
      reply = struct('kind', class(reply.value));
    end
  catch failure
    reply = struct('message', failure.message, 'identifier', failure.identifier);
    reply.files = {failure.stack.file};
    reply.lines = [failure.stack.line];
  end
end
