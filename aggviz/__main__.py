from aggviz.cli import main

main(prog_name="aggviz")
