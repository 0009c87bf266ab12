-- Has wrk ask for /p0.bt, /p1.bt and so on in turn. The argument is their number.
local requests = {}
local turn = 0

function init(args)
  for i = 1, tonumber(args[1]) do
    requests[i] = wrk.format(nil, "/p" .. (i - 1) .. ".bt")
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end
