-- Starts Turnwright's language server. Neovim reads this file if `exrc` is set and it is started in this folder.
local folder = vim.fn.getcwd()
vim.filetype.add({ extension = { rhai = "rhai", tsv = "tsv" } })
vim.api.nvim_create_autocmd("FileType", {
  pattern = { "rhai", "toml", "csv", "tsv" },
  callback = function()
    vim.lsp.start({ name = "turnwright", cmd = { "turnwright", "lsp" }, root_dir = folder })
  end,
})
