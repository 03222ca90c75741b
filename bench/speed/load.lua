-- For wrk: each thread is one visitor, who sends a list of requests and checks every answer.
-- luacheck: globals setup init request response, read globals wrk number
local threads = 0
local steps, times = {}, 1
local answered, wrong, first_wrong = 0, 0, ""

local function report(line)
  io.write(line .. "\n")
  io.flush()
end

---@param thread table
function setup(thread)
  thread:set("number", threads)
  threads = threads + 1
end

--- FOLDER/NUMBER has a line for each request: cookie, path, body and a text that must come back.
---@param args string[]  the folder, and how many times to go through the list
function init(args)
  for line in io.lines(args[1] .. "/" .. number) do
    local cookie, path, body, expected = line:match("^([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*)$")
    local headers = { Host = wrk.headers.Host, Cookie = cookie ~= "" and cookie or nil }
    local posts = body ~= ""
    headers[posts and "Content-Type" or "Accept"] = posts and "application/json" or "text/html"
    local bytes = wrk.format(posts and "POST" or "GET", path, headers, posts and body or nil)
    table.insert(steps, { bytes = bytes, expected = expected })
  end
  times = tonumber(args[2])
  report("began")
end

---@return string
function request()
  return steps[answered % #steps + 1].bytes
end

---@param status integer
---@param body string
function response(status, _, body)
  local expected = steps[answered % #steps + 1].expected
  local failed = body:find('"type":"failed"', 1, true) or body:find('data-type="failed"', 1, true)
  if status ~= 200 or failed or not body:find(expected, 1, true) then
    wrong = wrong + 1
    first_wrong = wrong > 1 and first_wrong or expected .. " is not in " .. body:sub(1, 300):gsub("\n", " ")
  end
  answered = answered + 1
  if answered == #steps * times then
    report(("ended %d %d %s"):format(answered, wrong, first_wrong))
    wrk.thread:stop()
  end
end
