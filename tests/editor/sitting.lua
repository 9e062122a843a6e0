-- Types a slip after an emoji, takes the quick fix, and goes to the definition. Prints what it saw, as JSON.
local function wait_for(what, has_happened)
  assert(vim.wait(20000, has_happened, 20), "waited in vain for " .. what)
end

local function sit()
  local seen = {}
  wait_for("the server", function() return vim.bo.omnifunc:find("lsp") ~= nil end)
  vim.api.nvim_buf_set_lines(0, 2, 3, true, { '    log("🎲"); seat.cions += 1;' })
  wait_for("a problem", function() return #vim.diagnostic.get(0) == 1 end)
  local problem = vim.diagnostic.get(0)[1]
  seen.underlined = vim.fn.getline(3):sub(problem.col + 1, problem.end_col)

  vim.api.nvim_win_set_cursor(0, { 3, problem.col })
  vim.lsp.buf.code_action({ apply = true })
  wait_for("the fix", function() return #vim.diagnostic.get(0) == 0 end)
  seen.fixed = vim.fn.getline(3)

  vim.lsp.buf.definition()
  wait_for("game.toml", function() return vim.fn.expand("%:t") == "game.toml" end)
  seen.definition = vim.fn.getline(".")
  io.stdout:write(vim.json.encode(seen))
end

local is_done, fault = pcall(sit)
if not is_done then
  io.stderr:write(fault)
end
vim.cmd(is_done and "qall!" or "cquit!")
