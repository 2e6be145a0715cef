-- Drives `kata lsp` from Neovim, set up with the lines in docs/editors.md. With `kata` on the PATH, from the
-- repository: nvim --clean -l tests/editors/neovim.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
local desk = vim.fn.tempname() .. " é"
vim.fn.mkdir(desk, "p")
vim.fn.chdir(desk)

local function kata(...)
  local run = vim.system({ "kata", "--format", "json", ... }):wait()
  assert(run.code == 0, run.stderr)
  return vim.json.decode(run.stdout)
end

local function standing()
  return vim.iter(kata("progress").problems):find(function(problem) return problem.id == "subsets" end)
end

local function await(what, condition)
  assert(vim.wait(120000, condition, 20), "gave up waiting for " .. what)
  print("ok  " .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

local function save(text)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text, "\n"))
  vim.cmd("silent write")
end

-- The mark on exactly this code, if there is one.
local function mark_on(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(mark)
    return vim.api.nvim_buf_get_text(0, mark.lnum, mark.col, mark.end_lnum, mark.end_col, {})[1] == code
  end)
end

-- As `gra` and a choice from its menu.
local function choose(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title, 1, true) end })
end

local function await_server()
  await("the server to attach", function()
    local client = vim.lsp.get_clients({ name = "kata", bufnr = 0 })[1]
    return client ~= nil and client.initialized == true
  end)
end

vim.cmd("filetype on")
for setup in manual:gmatch("```lua\n(.-)```") do
  assert(load(setup))()
end

vim.cmd.edit(kata("start", "subsets", "--lang", "python").file)
local solution = vim.api.nvim_get_current_buf()
await_server()

save("def subsets(nums):\n    s = 'é😀'; return nums oops")
await("a compile error after text that is not ASCII", function() return mark_on("oops") ~= nil end)

local slip = [[
def subsets(nums):
    out, path = [], []
    def go(start):
        _ = 'é😀'; out.append(path)
        for i in range(start, len(nums)):
            path.append(nums[i])
            go(i + 1)
            path.pop()
    go(0)
    return out]]
save(slip)
await("a wrong answer on the function", function() return mark_on("subsets") ~= nil end)
assert(mark_on("subsets").code == "wrong-answer" and #vim.diagnostic.get(0) == 1)
assert(mark_on("subsets").message:find("Smallest input that fails: nums=", 1, true))
assert(vim.lsp.status():find("kata: Check subsets.py", 1, true), "there was no progress")

for action, words in pairs({ Run = "your answer", Trace = "Replay it", Hint = "Hint 2 of 3" }) do
  choose("kata: " .. action)
  await("the report of " .. action, function() return text_of(0):find(words, 1, true) ~= nil end)
  vim.api.nvim_set_current_buf(solution)
end

choose("kata: Why")
await("the line at fault", function() return #vim.diagnostic.get(0, { lnum = 3 }) == 1 end)
await("the end of the search", function() return standing().whys == 1 end)
await("the quick fix", function()
  choose("Apply the edit")
  return vim.wait(1000, function() return text_of(0) ~= slip end)
end)
vim.cmd("silent write")
await("the problem to be solved", function() return standing().solved end)
await("the marks to go", function() return #vim.diagnostic.get(0) == 0 end)

choose("Next problem")
await("the next problem's file", function() return vim.api.nvim_get_current_buf() ~= solution end)
assert(vim.fn.expand("%:p:h:t") == "practice" and vim.fn.expand("%:e") == "py")

vim.cmd.edit("elsewhere.py")
await_server()
save(slip)
vim.cmd("KataCheck")
await("the report on a file outside practice/", function() return text_of(0):find("wrong-answer", 1, true) ~= nil end)
