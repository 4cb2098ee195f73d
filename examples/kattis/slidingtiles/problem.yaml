problem_format_version: legacy
name: Sliding Tiles
uuid: 717c8ddb-a76b-4d1b-b65e-06df2cc96810
# The format has no value for the MIT licence, under which this package comes.
license: permission
rights_owner: The loyd authors
validation: default
