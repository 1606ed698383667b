import click


@click.command()
def balance() -> None:
    pass
