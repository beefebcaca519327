-- Runs the set-up in docs/editors.md, then uses it. Start Neovim on it in the repository's root, with z80check on the PATH.
local function eventually(what, holds)
  assert(vim.wait(120000, holds, 20), "gave up waiting for " .. what)
end

local function shows(buffer, text)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n"):find(text, 1, true) ~= nil
end

local function test()
  local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.api.nvim_set_current_dir(folder)
  vim.fn.writefile({ "Half:", "    sra a", "    ret" }, "game.asm")
  vim.fn.writefile(
    { "contract half", "entry Half", "input x: u8 in a", "output y: u8 in a", "clobbers f", "expect y = x / 2" },
    "half.contract"
  )
  vim.fn.writefile({ "[[routine]]", 'file = "game.asm"', 'contract = "half.contract"' }, "z80check.toml")
  assert(loadstring(manual:match("```lua\n(.-)```")))()

  vim.cmd("edit game.asm")
  local game = vim.api.nvim_get_current_buf()
  eventually("the finding", function() return #vim.diagnostic.get(game) == 1 end)
  local finding = vim.diagnostic.get(game)[1]
  assert(finding.lnum == 1 and finding.message:find("x = 128", 1, true), vim.inspect(finding))

  vim.api.nvim_buf_set_lines(game, 1, 2, false, { "    srl a" })
  eventually("the unsaved mend", function() return #vim.diagnostic.get(game) == 0 end)
  vim.cmd("doautocmd InsertLeave")
  eventually("the line above the label", function()
    return vim.inspect(vim.lsp.codelens.get(game)):find("proved · 18 T-states", 1, true) ~= nil
  end)

  vim.lsp.buf.hover()
  eventually("the hover", function()
    return #vim.tbl_filter(function(buffer) return shows(buffer, "PROVED") end, vim.api.nvim_list_bufs()) > 0
  end)

  vim.cmd("edit half.contract")
  vim.api.nvim_win_set_cursor(0, { 2, 7 })
  vim.lsp.buf.definition()
  eventually("the jump into the assembly", function() return vim.api.nvim_get_current_buf() == game end)
end

local passed, problem = pcall(test)
io.stdout:write(passed and "\nneovim: 1 passed, 0 failed\n" or "\nneovim: " .. problem .. "\n")
vim.cmd(passed and "qall!" or "cquit")
